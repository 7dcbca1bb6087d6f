#include "io/gltf/plan.h"

#include <map>
#include <tuple>

#include "cistern/limits.h"
#include "io/failure.h"
#include "io/gltf/deformation.h"
#include "io/gltf/primitives.h"
#include "io/notes.h"
#include "io/usable.h"

namespace cistern::io::gltf {
namespace {

/// The parts of one mesh in one pose.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint64_t triangles = 0;
};

class Planner {
 public:
  Planner(Document& document, std::vector<std::string>& notes) : document_(document), notes_(notes) {}

  void add_node(int index, bool morphs) {
    const tinygltf::Node& node = document_.model.nodes[index];
    if (node.mesh == kAbsent) return;
    const std::uint64_t copies = copy_count(document_, node);
    if (copies == 0) return;
    const Run& run = find_run(node, morphs ? index : kAbsent);
    if (run.count == 0) return;
    check_limit(instances_ += copies * run.count, limits::kInstances, "instances");
    check_limit(triangles_ += copies * run.triangles, limits::kTriangles, "triangles");
    plan_.placements.push_back({index, run.first, run.count});
  }

  Plan take() { return std::move(plan_); }

 private:
  /// A node whose morph weights change is the `owner` of its run.
  const Run& find_run(const tinygltf::Node& node, int owner) {
    tinygltf::Mesh& mesh = item_at(document_.model.meshes, node.mesh, "mesh");
    const auto [entry, is_new] = runs_.try_emplace({node.mesh, node.skin, node.weights, owner});
    Run& run = entry->second;
    if (!is_new) return run;

    run.first = static_cast<std::uint32_t>(plan_.parts.size());
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      if (is_points_or_lines(primitive)) add_note(notes_, kPointsAndLinesNote);
      const std::uint64_t triangles = triangle_count(document_, primitive);
      if (triangles == 0) continue;
      check_limit(run.triangles += triangles, limits::kTriangles, "triangles");
      const std::size_t targets = owner == kAbsent ? 0 : primitive.targets.size();
      check_limit(vertices_ += (1 + targets) * vertex_count(document_, primitive), 3 * limits::kTriangles, "vertices");
      plan_.parts.push_back({node.mesh, &primitive, has_joints(primitive) ? node.skin : kAbsent,
                             node.weights.empty() ? &mesh.weights : &node.weights, targets > 0});
      ++run.count;
    }
    return run;
  }

  Document& document_;
  std::vector<std::string>& notes_;
  Plan plan_;
  std::map<std::tuple<int, int, std::vector<double>, int>, Run> runs_;  ///< by mesh, skin, weights and owner
  std::uint64_t instances_ = 0;
  std::uint64_t triangles_ = 0;
  std::uint64_t vertices_ = 0;
};

}  // namespace

Plan make_plan(Document& document, const Hierarchy& hierarchy, const Timeline& timeline,
               std::vector<std::string>& notes) {
  Planner planner(document, notes);
  for (const int node : hierarchy.shown) {
    if (!hierarchy.hidden[node]) planner.add_node(node, timeline.morphs(node));
  }
  return planner.take();
}

}  // namespace cistern::io::gltf
