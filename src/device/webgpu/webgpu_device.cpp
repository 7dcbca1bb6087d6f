#include "device/webgpu/webgpu_device.h"

#include <array>
#include <cstring>

#include "cistern/error.h"
#include "device/passes.h"

namespace cistern {
namespace webgpu {
namespace {

using kernel::uint;

/// Enough to fill any GPU.
constexpr uint kSteppingThreads = 1 << 18;
constexpr uint kMostGroups = 65535;
constexpr uint kJobsPerThread = 256;
static_assert(kSteppingThreads * kJobsPerThread >= kMostGroups * kGroupThreads);

/// Drivers reset a GPU that stays in one submission for about two seconds.
uint most_jobs_at_once(const Adapter& adapter) {
  return adapter.kind == AdapterKind::kDiscrete ? kMostGroups * kGroupThreads : 1 << 19;
}

size_t address_of(const void* pointer) { return reinterpret_cast<size_t>(pointer); }

}  // namespace

WebGpuDevice::WebGpuDevice(std::unique_ptr<Gpu> gpu) : gpu_(std::move(gpu)), heap_(*gpu_) {
  const auto launch = [this]<typename Pass>(const Pass& pass, uint jobs) {
    static_assert(sizeof(Launch) + sizeof(Pass) <= kArgumentBytes);
    run(typeid(Pass), std::as_bytes(std::span(&pass, 1)), jobs, Stepped<Pass>);
  };
  for_each_list([&](auto passes) { enrol(passes, launch); }, kernel::Techniques());
}

Resource WebGpuDevice::owning(size_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the host never follows it
  return {reinterpret_cast<void*>(address), [this](void* block) { heap_.release(address_of(block)); }};
}

void WebGpuDevice::upload(void* to, const void* from, size_t bytes) {
  heap_.for_each_part(address_of(to), bytes, [&](uint page, size_t offset, size_t done, size_t count) {
    gpu_->write(page, offset, {static_cast<const std::byte*>(from) + done, count});
  });
}

void WebGpuDevice::download(void* to, const void* from, size_t bytes) {
  heap_.for_each_part(address_of(from), bytes, [&](uint page, size_t offset, size_t done, size_t count) {
    gpu_->read(page, offset, {static_cast<std::byte*>(to) + done, count});
  });
}

void WebGpuDevice::clear(void* memory, size_t bytes) {
  heap_.for_each_part(address_of(memory), bytes, [&](uint page, size_t offset, size_t /*done*/, size_t count) {
    gpu_->clear(page, offset, count);
  });
}

Tracer WebGpuDevice::make_tracer(std::vector<kernel::TreeTriangle> faces, size_t spare, kernel::World& world) {
  scene_pages_.reset();
  return upload_tree(build_tree(faces, true), spare, world);
}

std::uint32_t WebGpuDevice::program_for(std::type_index pass) {
  const Variant variant = {tier_, heap_.pages(), scene_pages_.value_or(heap_.pages())};
  const std::pair key(pass, variant.key());
  if (const auto found = programs_.find(key); found != programs_.end()) return found->second;
  const std::uint32_t program = gpu_->compile(complete_shader(pass, variant, heap_, gpu_->adapter));
  return programs_[key] = program;
}

void WebGpuDevice::run(std::type_index type, std::span<const std::byte> pass, uint jobs, bool stepped) {
  const std::uint32_t program = program_for(type);
  const uint most = most_jobs_at_once(gpu_->adapter);
  // Lavapipe breaks off a thread's loops after 65,535 turns in all.
  const bool threads_stay = stepped && gpu_->adapter.kind != AdapterKind::kSoftware;
  std::array<std::byte, kArgumentBytes> arguments;
  std::memcpy(arguments.data() + sizeof(Launch), pass.data(), pass.size());
  for (uint first = 0; first < jobs;) {
    const uint count = std::min(jobs - first, most);
    const uint threads = threads_stay ? std::min(count, kSteppingThreads) : count;
    const uint groups = (threads + kGroupThreads - 1) / kGroupThreads;
    const Launch launch = {first, first + count, threads_stay ? kJobsPerThread : 1, 0};
    if (stepped) gpu_->clear(0, 0, sizeof(uint));
    std::memcpy(arguments.data(), &launch, sizeof(Launch));
    gpu_->dispatch(program, std::span(arguments).first(sizeof(Launch) + pass.size()), groups);
    first += count;
    unsubmitted_jobs_ += count;
    if (2 * unsubmitted_jobs_ < most) continue;
    gpu_->submit();
    unsubmitted_jobs_ = 0;
  }
}

}  // namespace webgpu

std::unique_ptr<Device> open_webgpu(bool software_will_do, std::string& reason) {
  using namespace webgpu;
  try {
    return std::make_unique<WebGpuDevice>(
        open_gpu(software_will_do ? AdapterKind::kSoftware : AdapterKind::kIntegrated));
  } catch (const Error& error) {
    reason = error.what();
    return nullptr;
  }
}

}  // namespace cistern
