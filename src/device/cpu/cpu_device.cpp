#include "device/cpu/cpu_device.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace cistern {

std::string CpuDevice::name() const {
  return fmt::format("the CPU ({} threads)", tbb::this_task_arena::max_concurrency());
}

/// The machine's memory, or the container's share of it, less what this process holds. Caches give way, and so do not
/// count as used.
size_t CpuDevice::free_memory() const {
  const auto page = size_t(sysconf(_SC_PAGESIZE));
  size_t total = size_t(sysconf(_SC_PHYS_PAGES)) * page;
  if (size_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) total = std::min(total, limit);
  size_t mapped = 0;
  size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return total - std::min(total, resident * page);
}

Resource CpuDevice::allocate(size_t bytes) {
  static constexpr std::align_val_t kCacheLine{64};
  return {operator new(bytes, kCacheLine), [](void* memory) { operator delete(memory, kCacheLine); }};
}

void CpuDevice::upload(void* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); }

void CpuDevice::clear(void* memory, size_t bytes) { std::memset(memory, 0, bytes); }

std::vector<double> CpuDevice::finish() {
  std::vector<double> intervals;
  for (size_t i = 1; i < marks_.size(); ++i) {
    intervals.push_back(std::chrono::duration<double, std::milli>(marks_[i] - marks_[i - 1]).count());
  }
  marks_.clear();
  return intervals;
}

void CpuDevice::specialise(kernel::Tier tier) {
  using enum kernel::Tier;
  switch (tier) {
    case kBasic: return add_tier<kBasic>();
    case kStandard: return add_tier<kStandard>();
    case kFull: return add_tier<kFull>();
  }
}

std::unique_ptr<Device> open_cpu() {
  auto device = std::make_unique<CpuDevice>();
  device->specialise(kernel::Tier::kFull);
  return device;
}

}  // namespace cistern
