#include "io/assimp/load_with_assimp.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <map>
#include <memory>
#include <span>

#include "cistern/limits.h"
#include "io/assimp/local_files.h"
#include "io/assimp/materials.h"
#include "io/bitmap_table.h"
#include "io/failure.h"
#include "io/notes.h"
#include "io/usable.h"

namespace cistern::io {
namespace {

/// Assimp's processing steps abort or stray on what its readers let through.
void check_geometry(const aiScene& source) {
  std::uint64_t triangles = 0;
  for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes)) {
    if (!mesh->HasFaces() || !mesh->HasPositions()) fail("it has no faces");
    for (const aiVector3D& position : std::span(mesh->mVertices, mesh->mNumVertices)) {
      for (const float value : {position.x, position.y, position.z}) finite_float(value, "a position");
    }
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      if (face.mNumIndices == 0) fail("a face has no vertices");
      check_vertex_index(std::ranges::max(std::span(face.mIndices, face.mNumIndices)), mesh->mNumVertices);
      triangles += std::max(face.mNumIndices, 2U) - 2;
    }
  }
  if (triangles == 0) fail("it has no faces");
  check_limit(triangles, limits::kTriangles, "triangles");
  check_limit(source.mNumMeshes, limits::kInstances, "instances");
}

float srgb_to_linear(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

/// These formats count v from the bottom of an image, and their vertex colours are in sRGB.
Mesh read_mesh(const aiMesh& source, std::vector<std::string>& notes) {
  Mesh mesh;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices == 3) mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
  }
  if (mesh.triangles.size() < source.mNumFaces) add_note(notes, kPointsAndLinesNote);

  const auto copy = [&](const auto* values, auto& attribute, const auto& convert) {
    if (values == nullptr) return;
    attribute.resize(source.mNumVertices);
    std::transform(values, values + source.mNumVertices, attribute.begin(), convert);
  };
  const auto unchanged = [](const aiVector3D& vector) { return Vec3{vector.x, vector.y, vector.z}; };
  copy(source.mVertices, mesh.positions, unchanged);
  copy(source.mNormals, mesh.normals, unchanged);
  copy(source.mTextureCoords[0], mesh.uvs[0], [](const aiVector3D& uv) { return Vec2{uv.x, 1 - uv.y}; });
  copy(source.mColors[0], mesh.colours, [](const aiColor4D& colour) {
    return Vec4{srgb_to_linear(colour.r), srgb_to_linear(colour.g), srgb_to_linear(colour.b), 1};
  });
  return mesh;
}

/// The number of the object that each mesh is part of. Assimp gives an object a node, and a mesh for each material.
std::vector<std::uint32_t> number_objects(const aiScene& source) {
  std::vector<std::uint32_t> objects(source.mNumMeshes, 1);  // a PLY file's only mesh belongs to the root
  std::uint32_t count = 0;
  for (const aiNode* node : std::span(source.mRootNode->mChildren, source.mRootNode->mNumChildren)) {
    if (node->mNumMeshes > 0) ++count;
    for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) objects.at(mesh) = count;
  }
  return objects;
}

Scene convert(const aiScene& source, const std::filesystem::path& folder) {
  Scene scene;
  BitmapTable bitmaps;
  std::map<unsigned, std::uint32_t> material_indices;
  const std::vector<std::uint32_t> objects = number_objects(source);
  for (unsigned index = 0; index < source.mNumMeshes; ++index) {
    const aiMesh* source_mesh = source.mMeshes[index];
    Mesh mesh = read_mesh(*source_mesh, scene.notes);
    if (mesh.triangles.empty()) continue;
    const auto [entry, is_new] = material_indices.try_emplace(source_mesh->mMaterialIndex, scene.materials.size());
    if (is_new)
      scene.materials.push_back(read_material(*source.mMaterials[entry->first], folder, bitmaps, scene.notes));
    mesh.material = entry->second;
    finish_mesh(mesh, scene.materials[mesh.material]);
    scene.instances.push_back({.mesh = static_cast<std::uint32_t>(scene.meshes.size()), .object = objects[index]});
    scene.meshes.push_back(std::move(mesh));
  }
  scene.bitmaps = bitmaps.decode();
  return scene;
}

}  // namespace

Scene load_with_assimp(const std::filesystem::path& path) {
  std::vector<std::string> notes;
  Assimp::Importer importer;
  importer.SetIOHandler(std::make_unique<LocalFiles>(path, notes).release());
  const auto imported = [&](const aiScene* source) -> const aiScene& {
    if (source == nullptr) fail("{}", importer.GetErrorString());
    return *source;
  };
  check_geometry(imported(importer.ReadFile(path.filename().string(), 0)));
  Scene scene = convert(imported(importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_JoinIdenticalVertices)),
                        path.parent_path());
  scene.notes.insert(scene.notes.end(), notes.begin(), notes.end());
  return scene;
}

}  // namespace cistern::io
