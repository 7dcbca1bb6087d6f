#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "device/tree_builder.h"

namespace cistern {

/// A pass has either `run(job)`, or, to follow paths of any length, `admits`, `begin`, `ask`, `resume` and `finish`.
/// Then its `world` answers what it asks. A job that it does not admit is done.
template <typename Pass>
concept Stepped = requires(const Pass pass) { pass.begin(0U); };

/// Keeps memory, or some other resource of a device, alive.
using Resource = std::shared_ptr<void>;

/// What a device needs to trace rays through one scene.
struct Tracer {
  std::vector<Resource> resources;
  size_t bytes = 0;
  kernel::uint first_spare_node = 0;
  kernel::uint first_spare_triangle = 0;
};

/// Memory, launches and ray traversal. Work runs in the order in which it is asked for.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  virtual std::string name() const = 0;
  /// Whether it runs threads in lockstep, so that it pays to group them by their work.
  virtual bool is_gpu() const = 0;

  virtual size_t free_memory() const = 0;
  virtual Resource allocate(size_t bytes) = 0;
  /// For a few `kernel::Counters`, which passes may not use as anything else.
  virtual Resource allocate_counters(size_t bytes) { return allocate(bytes); }
  virtual void upload(void* to, const void* from, size_t bytes) = 0;
  virtual void download(void* to, const void* from, size_t bytes) = 0;
  virtual void clear(void* memory, size_t bytes) = 0;

  template <typename T>
  void upload_all(void* to, const std::vector<T>& values) {
    if (!values.empty()) upload(to, values.data(), values.size() * sizeof(T));
  }
  template <typename T>
  std::vector<T> download_all(const void* from, size_t count) {
    std::vector<T> values(count);
    if (count > 0) download(values.data(), from, count * sizeof(T));
    return values;
  }

  /// Says what the launches that follow need. A device may then run kernels that leave out the rest.
  virtual void specialise(kernel::Tier /*tier*/) {}

  /// Builds a tree over faces that stand still, and enters it into `world`. Its `tree` and `tree_triangles` each get
  /// `spare` more records, for what moves.
  virtual Tracer make_tracer(std::vector<kernel::TreeTriangle> faces, size_t spare, kernel::World& world) = 0;

  /// Says that every array of every `World` has been allocated.
  virtual void scene_is_complete() {}

  /// Notes the time when all work so far is done.
  virtual void mark_time() = 0;
  /// Waits for all work, and gives the milliseconds between each mark since the last call and the next.
  virtual std::vector<double> finish() = 0;

  /// Runs a pass for each job from 0 up to `jobs`, in any order.
  template <typename Pass>
  void launch(const Pass& pass, kernel::uint jobs) {
    kernels_.at(typeid(Pass))(&pass, jobs);
  }

  /// Runs two series of launches that do not depend on each other. A device may let the second fill the
  /// time that the first leaves idle. Only the first may mark time. Each may overlap two series of its own.
  virtual void overlap(const std::function<void()>& first, const std::function<void()>& second) {
    first();
    second();
  }

 protected:
  /// The part of `make_tracer` that concerns our own tree, which may be empty.
  Tracer upload_tree(const Tree& tree, size_t spare, kernel::World& world);

  /// Makes passes known to `launch`. `run(pass, jobs)` takes any of them.
  template <typename... Passes, typename Run>
  void enrol(std::type_identity<std::tuple<Passes...>> /*passes*/, Run run) {
    ((kernels_[typeid(Passes)] = [run](const void* pass,
                                       kernel::uint jobs) { run(*static_cast<const Passes*>(pass), jobs); }),
     ...);
  }

 private:
  std::unordered_map<std::type_index, std::function<void(const void*, kernel::uint)>> kernels_;
};

/// Throws an `Error` that names the need and what is free, unless `bytes` more would fit.
void require_memory(const Device& device, std::uint64_t bytes, const std::string& purpose);

std::unique_ptr<Device> open_cpu();

/// Null where there is no GPU that this build can use, and then `reason` says why.
std::unique_ptr<Device> open_cuda(std::string& reason);
std::unique_ptr<Device> open_webgpu(bool software_will_do, std::string& reason);

}  // namespace cistern
