#include "io/gltf/hierarchy.h"

#include "cistern/limits.h"
#include "io/failure.h"
#include "io/gltf/accessors.h"
#include "io/gltf/extensions.h"
#include "io/gltf/numbers.h"
#include "io/usable.h"

namespace cistern::io::gltf {
namespace {

void check_finite(const glm::dmat4& matrix) {
  for (const double value : to_transform(matrix)) finite_float(value, "a node's transform");
}

/// One parent each also keeps a small file from describing exponentially many paths.
std::vector<int> find_roots(const tinygltf::Model& model) {
  std::vector<int> parent_counts(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      if (++item_at(parent_counts, child, "node") > 1) fail("node {} has two parents or is part of a cycle", child);
    }
  }
  std::vector<int> roots;
  for (int node = 0; node < std::ssize(parent_counts); ++node) {
    if (parent_counts[node] == 0) roots.push_back(node);
  }
  return roots;
}

/// Places a node and all below it, and returns how many nodes that is.
std::size_t place(const tinygltf::Model& model, int index, const glm::dmat4& parent, bool hidden, std::uint32_t depth,
                  Hierarchy& hierarchy) {
  check_limit(depth, limits::kNesting, "levels of nodes");
  const tinygltf::Node& node = model.nodes[index];
  const glm::dmat4& world = hierarchy.world[index] = parent * local_matrix(node);
  check_finite(world);
  hidden = hidden || !Properties(node.extensions, kVisibility).flag("visible", true);
  hierarchy.hidden[index] = hidden;
  std::size_t count = 1;
  for (const int child : node.children) count += place(model, child, world, hidden, depth + 1, hierarchy);
  return count;
}

/// A node that a scene lists twice, or lists as well as its parent, is still shown once.
void list_subtree(const tinygltf::Model& model, int index, std::vector<bool>& listed, std::vector<int>& list) {
  const tinygltf::Node& node = item_at(model.nodes, index, "node");
  if (listed[index]) return;
  listed[index] = true;
  list.push_back(index);
  for (const int child : node.children) list_subtree(model, child, listed, list);
}

Properties copy_attributes(const tinygltf::Node& node) {
  return Properties(node.extensions, kInstancing).object("attributes");
}

}  // namespace

Trs<double> stored_trs(const tinygltf::Node& node) {
  const Trs<double> rest;
  return {fixed_array(node.translation, rest.translation, "a node's translation"),
          fixed_array(node.rotation, rest.rotation, "a node's rotation"),
          fixed_array(node.scale, rest.scale, "a node's scale")};
}

glm::dmat4 local_matrix(const tinygltf::Node& node) {
  return node.matrix.empty() ? stored_trs(node).matrix()
                             : to_matrix(fixed_array(node.matrix, kIdentity, "a node's matrix"));
}

Hierarchy::Hierarchy(const tinygltf::Model& model, std::optional<std::size_t> scene)
    : world(model.nodes.size()), hidden(model.nodes.size()), roots(find_roots(model)) {
  std::size_t placed = 0;
  for (const int root : roots) placed += place(model, root, glm::dmat4(1), false, 1, *this);
  if (placed < model.nodes.size()) fail("its nodes form a cycle");

  std::vector<bool> listed(model.nodes.size());
  for (const int root : scene ? model.scenes[*scene].nodes : roots) list_subtree(model, root, listed, shown);
}

std::uint64_t copy_count(const Document& document, const tinygltf::Node& node) {
  const Properties attributes = copy_attributes(node);
  const std::vector<std::string> names = attributes.names();
  return names.empty() ? 1 : declared_count(document, attributes.integer(names.front(), kAbsent));
}

std::vector<glm::dmat4> read_copies(const Document& document, const tinygltf::Node& node) {
  const std::size_t count = copy_count(document, node);
  const Properties attributes = copy_attributes(node);
  const auto read = [&]<std::size_t Size>(const char* name, const std::array<float, Size>& otherwise) {
    const int accessor = attributes.integer(name, kAbsent);
    return accessor == kAbsent ? std::vector(count, otherwise) : read_vectors<Size>(document, accessor, count);
  };
  const Trs<float> rest;
  const auto rotations = read("ROTATION", rest.rotation);
  const auto scales = read("SCALE", rest.scale);
  const auto translations = read("TRANSLATION", rest.translation);

  std::vector<glm::dmat4> copies(count);
  for (std::size_t index = 0; index < count; ++index) {
    copies[index] = Trs<float>{translations[index], rotations[index], scales[index]}.matrix();
    check_finite(copies[index]);
  }
  return copies;
}

}  // namespace cistern::io::gltf
