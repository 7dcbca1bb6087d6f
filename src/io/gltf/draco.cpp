// tinygltf can call Draco itself, but it then trusts the file's indices and hides a failure to decode.

#include <draco/compression/decode.h>
#include <tbb/parallel_for.h>

#include <memory>

#include "io/failure.h"
#include "io/gltf/compression.h"
#include "io/gltf/extensions.h"
#include "io/gltf/primitives.h"

namespace cistern::io::gltf {
namespace {

int component_type(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: fail("a Draco attribute has a type that glTF lacks");
  }
}

/// Null for a primitive that is not compressed.
std::unique_ptr<draco::Mesh> decode_mesh(const Document& document, const tinygltf::Primitive& primitive) {
  const Properties extension(primitive.extensions, kDraco);
  if (!extension) return nullptr;
  const int view = extension.integer("bufferView", kAbsent);
  const std::string_view bytes = item_at(document.views, view, "buffer view");
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!mesh.ok()) fail("the Draco data in buffer view {} is damaged", view);
  if (mesh.value()->num_faces() > triangle_count(document, primitive)) {
    fail("the Draco data in buffer view {} has more triangles than its primitive declares", view);
  }
  return std::move(mesh).value();
}

int add_accessor(Document& document, tinygltf::Accessor accessor, std::string bytes) {
  accessor.bufferView = static_cast<int>(document.views.size());
  accessor.byteOffset = 0;
  document.views.push_back(document.keep(std::move(bytes)));
  document.model.bufferViews.emplace_back();
  document.model.accessors.push_back(std::move(accessor));
  return static_cast<int>(document.model.accessors.size() - 1);
}

int add_indices(Document& document, const draco::Mesh& mesh) {
  std::string bytes;
  bytes.reserve(3 * sizeof(std::uint32_t) * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face)) {
      const std::uint32_t index = point.value();
      bytes.append(reinterpret_cast<const char*>(&index), sizeof(index));
    }
  }
  tinygltf::Accessor accessor;
  accessor.type = TINYGLTF_TYPE_SCALAR;
  accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  accessor.count = std::size_t{3} * mesh.num_faces();
  return add_accessor(document, accessor, std::move(bytes));
}

int add_attribute(Document& document, const draco::Mesh& mesh, int identifier, tinygltf::Accessor accessor) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(identifier);
  if (attribute == nullptr || attribute->num_components() != tinygltf::GetNumComponentsInType(accessor.type)) {
    fail("Draco attribute {} is missing or does not match its accessor", identifier);
  }
  const std::size_t size = attribute->byte_stride();
  std::string bytes(size * mesh.num_points(), '\0');
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    if (attribute->mapped_index(point).value() >= attribute->size()) fail("Draco attribute {} is damaged", identifier);
    attribute->GetMappedValue(point, &bytes[size * point.value()]);
  }
  accessor.componentType = component_type(attribute->data_type());
  accessor.count = mesh.num_points();
  return add_accessor(document, std::move(accessor), std::move(bytes));
}

}  // namespace

void decode_draco(Document& document, const std::vector<tinygltf::Primitive*>& primitives) {
  std::vector<std::unique_ptr<draco::Mesh>> meshes(primitives.size());
  tbb::parallel_for(std::size_t{0}, primitives.size(),
                    [&](std::size_t index) { meshes[index] = decode_mesh(document, *primitives[index]); });

  for (std::size_t index = 0; index < primitives.size(); ++index) {
    const std::unique_ptr<draco::Mesh> mesh = std::move(meshes[index]);
    if (!mesh) continue;
    tinygltf::Primitive& primitive = *primitives[index];
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.indices = add_indices(document, *mesh);
    const Properties identifiers = Properties(primitive.extensions, kDraco).object("attributes");
    for (auto& [name, accessor] : primitive.attributes) {
      const int identifier = identifiers.integer(name, kAbsent);
      if (identifier == kAbsent) continue;
      accessor = add_attribute(document, *mesh, identifier, item_at(document.model.accessors, accessor, "accessor"));
    }
  }
}

}  // namespace cistern::io::gltf
