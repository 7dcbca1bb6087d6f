#include "device/cpu/cpu_device.h"
#include "device/passes.h"

namespace cistern {

std::unique_ptr<Device> open_cpu() {
  auto device = std::make_unique<CpuDevice>();
  for_each_list([&](auto passes) { device->add_passes(passes); }, kernel::Techniques());
  return device;
}

}  // namespace cistern
