#include "device/device.h"

#include <fmt/format.h>

#include "cistern/error.h"
#include "device/outlet.h"

namespace cistern {

void require_memory(const Device& device, std::uint64_t bytes, const std::string& purpose) {
  const size_t free = device.free_memory();
  if (bytes <= free) return;
  throw Error(fmt::format("{} needs {:.2f} GB of memory, and {} has {:.2f} GB free", purpose, double(bytes) / 1e9,
                          device.name(), double(free) / 1e9));
}

Tracer Device::upload_tree(const Tree& tree, size_t spare, kernel::World& world) {
  const size_t node_count = tree.nodes.size() + spare;
  const size_t bytes =
      node_count * sizeof(kernel::TreeNode) + (tree.triangles.size() + spare) * sizeof(kernel::TreeTriangle);
  require_memory(*this, bytes, "the scene's tree");
  const Resource memory = allocate(bytes);
  auto* nodes = static_cast<kernel::TreeNode*>(memory.get());
  auto* triangles = reinterpret_cast<kernel::TreeTriangle*>(nodes + node_count);
  upload_all(nodes, tree.nodes);
  upload_all(triangles, tree.triangles);
  world.tree = {nodes};
  world.tree_triangles = {triangles};
  world.tree_roots = {tree.nodes.empty() ? kernel::kNone : 0, kernel::kNone};
  return {{memory}, bytes, kernel::uint(tree.nodes.size()), kernel::uint(tree.triangles.size())};
}

#ifndef CISTERN_WITH_CUDA
std::unique_ptr<Device> open_cuda(std::string& reason) {
  reason = "this program was built without the CUDA toolkit";
  return nullptr;
}

std::unique_ptr<Outlet> open_outlet(Device& /*device*/) { return nullptr; }
#endif

#ifndef CISTERN_WITH_WEBGPU
std::unique_ptr<Device> open_webgpu(bool /*software_will_do*/, std::string& reason) {
  reason = "this program was built without slangc or wgpu-native, which `make` fetches";
  return nullptr;
}
#endif

}  // namespace cistern
