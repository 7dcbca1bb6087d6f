#define CISTERN_TIER kBasic
#include "device/cpu/cpu_device.h"
#include "device/passes.h"

template <>
void cistern::CpuDevice::add_tier<cistern::kernel::kTier>() {
  for_each_list([&](auto passes) { add_passes<kernel::kTier>(passes); }, kernel::Techniques());
}
