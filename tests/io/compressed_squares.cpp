#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "gltf_file.h"

namespace cistern::test {
namespace {

const std::vector<Vec3> kCorners = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
const std::vector<std::uint32_t> kIndices = {0, 1, 2, 0, 2, 3};

/// An accessor whose view lies in the placeholder buffer, and is decoded from `encoded`.
int add_meshopt(GltfFile& file, const std::vector<std::uint8_t>& encoded, const std::string& mode, int count,
                const std::string& type, int stride) {
  const auto offset = static_cast<std::int64_t>(file.buffer().size());
  const int view_index = file.add_view(bytes_of(encoded));
  const int accessor = file.add_accessor("", count, type, type == "SCALAR" ? kUnsignedInt : kFloat);
  file.set("/accessors/" + std::to_string(accessor) + "/bufferView", view_index);
  const std::string view = "/bufferViews/" + std::to_string(view_index);
  file.set(view, R"({"buffer": 1, "byteLength": )" + std::to_string(count * stride) + "}");
  const std::string extension = view + "/extensions/EXT_meshopt_compression";
  file.set(extension, R"({"buffer": 0, "mode": ")" + mode + "\"}");
  file.set(extension + "/byteOffset", offset);
  file.set(extension + "/byteLength", std::ssize(encoded));
  file.set(extension + "/count", count);
  file.set(extension + "/byteStride", stride);
  if (type == "VEC2") file.set(extension + "/filter", R"("EXPONENTIAL")");
  return accessor;
}

std::vector<std::uint8_t> encode_vertices(const void* vertices, std::size_t stride) {
  meshopt_encodeVertexVersion(0);
  std::vector<std::uint8_t> encoded(meshopt_encodeVertexBufferBound(kCorners.size(), stride));
  encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), vertices, kCorners.size(), stride));
  return encoded;
}

}  // namespace

void use_draco_square(GltfFile& file) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
  for (std::uint32_t face = 0; face < 2; ++face) {
    const auto corner = [&](std::uint32_t index) { return kCorners[kIndices[3 * face + index]].data(); };
    for (const int attribute : {positions, uvs}) {
      builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), corner(0), corner(1), corner(2));
    }
  }
  draco::EncoderBuffer encoded;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());

  const std::string extension = GltfFile::kPrimitive + "/extensions/KHR_draco_mesh_compression";
  file.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  file.set(extension + "/bufferView", file.add_view({encoded.data(), encoded.size()}));
  file.set(extension + "/attributes/POSITION", positions);
  file.set(extension + "/attributes/TEXCOORD_0", uvs);
  file.set_attribute("POSITION", file.add_accessor("", 4, "VEC3", kFloat));
  file.set_attribute("TEXCOORD_0", file.add_accessor("", 4, "VEC2", kFloat));
  file.set(GltfFile::kPrimitive + "/indices", file.add_accessor("", 6, "SCALAR", kUnsignedShort));
}

void use_meshopt_square(GltfFile& file) {
  file.set("/extensionsRequired", R"(["EXT_meshopt_compression"])");
  file.set("/buffers/1", R"({"byteLength": 48, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
  file.set_attribute("POSITION", add_meshopt(file, encode_vertices(kCorners.data(), 12), "ATTRIBUTES", 4, "VEC3", 12));

  // The exponential filter keeps a power of two in the top byte and a whole number below it.
  constexpr std::uint32_t kOne = 0xFF000002;
  const std::vector<std::uint32_t> uvs = {0, 0, kOne, 0, kOne, kOne, 0, kOne};
  file.set_attribute("TEXCOORD_0", add_meshopt(file, encode_vertices(uvs.data(), 8), "ATTRIBUTES", 4, "VEC2", 8));

  std::vector<std::uint8_t> indices(meshopt_encodeIndexBufferBound(kIndices.size(), kCorners.size()));
  indices.resize(meshopt_encodeIndexBuffer(indices.data(), indices.size(), kIndices.data(), kIndices.size()));
  file.set(GltfFile::kPrimitive + "/indices", add_meshopt(file, indices, "TRIANGLES", 6, "SCALAR", 4));
}

}  // namespace cistern::test
