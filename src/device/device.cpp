#include "device/device.h"

#include <fmt/format.h>

#include "cistern/error.h"

namespace cistern {

void require_memory(const Device& device, size_t bytes, const std::string& purpose) {
  const size_t free = device.free_memory();
  if (bytes <= free) return;
  throw Error(fmt::format("{} needs {:.2f} GB of memory, and {} has {:.2f} GB free", purpose, double(bytes) / 1e9,
                          device.name(), double(free) / 1e9));
}

#ifndef CISTERN_WITH_CUDA
std::unique_ptr<Device> open_cuda(std::string& reason) {
  reason = "this program was built without the CUDA toolkit";
  return nullptr;
}
#endif

}  // namespace cistern
