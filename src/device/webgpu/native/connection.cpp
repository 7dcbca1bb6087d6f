#include "device/webgpu/native/connection.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <regex>
#include <utility>

#include "cistern/error.h"

// wgpu-native answers requests before it returns from them.
namespace cistern::webgpu {
namespace {

thread_local std::string failure;

WGPUStringView view_of(std::string_view text) { return {text.data(), text.size()}; }
std::string text_of(WGPUStringView view) { return {view.data, view.length}; }

WGPUInstance make_instance() {
  // Without a desktop, Mesa's layer for choosing a GPU only prints errors.
  if (std::getenv("XDG_RUNTIME_DIR") == nullptr) setenv("NODEVICE_SELECT", "1", 0);
  WGPUInstanceExtras extras = {};  // NOLINT(bugprone-invalid-enum-default-initialization): the next line sets it
  extras.chain.sType = WGPUSType(WGPUSType_InstanceExtras);
  extras.backends = WGPUInstanceBackend_Primary;  // which leaves out OpenGL
  WGPUInstanceDescriptor descriptor = WGPU_INSTANCE_DESCRIPTOR_INIT;
  descriptor.nextInChain = &extras.chain;
  return wgpuCreateInstance(&descriptor);
}

WGPUAdapter fastest_adapter() {
  static WGPUInstance instance = make_instance();
  WGPURequestAdapterOptions options = WGPU_REQUEST_ADAPTER_OPTIONS_INIT;
  options.powerPreference = WGPUPowerPreference_HighPerformance;
  WGPUAdapter found = nullptr;
  const auto keep = [](WGPURequestAdapterStatus, WGPUAdapter adapter, WGPUStringView, void* result, void*) {
    *static_cast<WGPUAdapter*>(result) = adapter;
  };
  wgpuInstanceRequestAdapter(instance, &options,
                             {nullptr, WGPUCallbackMode_AllowSpontaneous, keep, static_cast<void*>(&found), nullptr});
  if (found == nullptr) throw Error("no Vulkan driver offers an adapter");
  return found;
}

Adapter describe(WGPUAdapter adapter) {
  WGPUAdapterInfo info = WGPU_ADAPTER_INFO_INIT;
  wgpuAdapterGetInfo(adapter, &info);
  WGPULimits limits = WGPU_LIMITS_INIT;
  wgpuAdapterGetLimits(adapter, &limits);
  Adapter described = {.name = text_of(info.device),
                       .kind = info.adapterType == WGPUAdapterType_CPU           ? AdapterKind::kSoftware
                               : info.adapterType == WGPUAdapterType_DiscreteGPU ? AdapterKind::kDiscrete
                                                                                 : AdapterKind::kIntegrated,
                       .page_bytes = std::min(limits.maxStorageBufferBindingSize, limits.maxBufferSize),
                       .most_pages = limits.maxStorageBuffersPerShaderStage - 1,
                       .stores_components = info.backendType != WGPUBackendType_Metal};
  wgpuAdapterInfoFreeMembers(info);
  return described;
}

}  // namespace

Connection& Connection::shared(AdapterKind least) {
  static std::mutex mutex;
  static Connection* current = nullptr;  // never released, since drivers may be gone before static objects are
  const std::scoped_lock lock(mutex);
  const Owned<WGPUAdapter, wgpuAdapterRelease> adapter(fastest_adapter());
  if (const Adapter found = describe(adapter.get()); found.kind < least)
    throw Error(fmt::format("the only adapter is {}", found.name));
  if (current == nullptr || current->is_lost_) current = new Connection(adapter.get());
  return *current;
}

Connection::Connection(WGPUAdapter adapter) : adapter_(describe(adapter)) {
  WGPULimits limits = WGPU_LIMITS_INIT;
  wgpuAdapterGetLimits(adapter, &limits);
  has_timestamps_ = wgpuAdapterHasFeature(adapter, WGPUFeatureName_TimestampQuery) != 0;
  std::vector<WGPUFeatureName> features;
  if (has_timestamps_) features.push_back(WGPUFeatureName_TimestampQuery);

  WGPUDeviceDescriptor descriptor = WGPU_DEVICE_DESCRIPTOR_INIT;
  descriptor.requiredLimits = &limits;
  descriptor.requiredFeatures = features.data();
  descriptor.requiredFeatureCount = features.size();
  const auto fail = [](const WGPUDevice*, WGPUErrorType type, WGPUStringView message, void*, void*) {
    if (failure.empty()) failure = type == WGPUErrorType_OutOfMemory ? "it is out of memory" : text_of(message);
  };
  descriptor.uncapturedErrorCallbackInfo = {nullptr, fail, nullptr, nullptr};
  const auto lose = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView, void* self, void*) {
    static_cast<Connection*>(self)->is_lost_ = true;
  };
  descriptor.deviceLostCallbackInfo = {nullptr, WGPUCallbackMode_AllowSpontaneous, lose, this, nullptr};
  const auto keep = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* self, void*) {
    static_cast<Connection*>(self)->device_.reset(device);
    if (device == nullptr) failure = text_of(message);
  };
  wgpuAdapterRequestDevice(adapter, &descriptor, {nullptr, WGPUCallbackMode_AllowSpontaneous, keep, this, nullptr});
  check();
  queue_.reset(wgpuDeviceGetQueue(device()));
}

void Connection::check() {
  const std::string cause = std::exchange(failure, {});
  if (is_lost_) throw Error(fmt::format("WebGPU has lost {}", adapter_.name));
  if (cause.empty()) return;
  const std::string one_line = std::regex_replace(cause, std::regex("\\s+"), " ");
  throw Error(fmt::format("WebGPU reports of {}: {}", adapter_.name, one_line));
}

OwnedBuffer Connection::make_buffer(WGPUBufferUsage usage, size_t bytes) {
  WGPUBufferDescriptor descriptor = WGPU_BUFFER_DESCRIPTOR_INIT;
  descriptor.usage = usage;
  descriptor.size = bytes;
  OwnedBuffer buffer(wgpuDeviceCreateBuffer(device(), &descriptor));
  check();
  return buffer;
}

Program Connection::compile(const std::string& wgsl, SharedLayout bindings) {
  const std::scoped_lock lock(compiling_);
  auto& [text, program] = *programs_.try_emplace(wgsl).first;
  if (!program.valid())
    program = std::async(std::launch::async, &Connection::build, this, std::string_view(text), std::move(bindings));
  return program;
}

OwnedPipeline Connection::build(std::string_view wgsl, const SharedLayout& layout_of_bindings) {
  WGPUShaderSourceWGSL source = {{nullptr, WGPUSType_ShaderSourceWGSL}, view_of(wgsl)};
  const WGPUShaderModuleDescriptor text = {&source.chain, WGPU_STRING_VIEW_INIT};
  // As on the other devices, indices are not checked and loops are not counted.
  const Owned<WGPUShaderModule, wgpuShaderModuleRelease> module(
      wgpuDeviceCreateShaderModuleTrusted(device(), &text, WGPUShaderRuntimeChecks_None));
  check();
  WGPUBindGroupLayout bindings = layout_of_bindings.get();
  WGPUPipelineLayoutDescriptor groups = WGPU_PIPELINE_LAYOUT_DESCRIPTOR_INIT;
  groups.bindGroupLayoutCount = 1;
  groups.bindGroupLayouts = &bindings;
  const Owned<WGPUPipelineLayout, wgpuPipelineLayoutRelease> layout(wgpuDeviceCreatePipelineLayout(device(), &groups));
  WGPUComputePipelineDescriptor descriptor = WGPU_COMPUTE_PIPELINE_DESCRIPTOR_INIT;
  descriptor.layout = layout.get();
  descriptor.compute.module = module.get();
  descriptor.compute.entryPoint = view_of("main");
  OwnedPipeline program(wgpuDeviceCreateComputePipeline(device(), &descriptor));
  check();
  return program;
}

void Connection::wait() {
  wgpuDevicePoll(device(), 1, nullptr);
  check();
}

void Connection::read(WGPUBuffer buffer, std::span<std::byte> bytes) {
  // Whichever thread polls may be the one that is told.
  const auto note = [](WGPUMapAsyncStatus status, WGPUStringView, void* result, void*) {
    *static_cast<std::atomic<int>*>(result) = status;
  };
  std::atomic<int> status = 0;
  wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, bytes.size(),
                     {nullptr, WGPUCallbackMode_AllowSpontaneous, note, &status, nullptr});
  while (status == 0) wgpuDevicePoll(device(), 1, nullptr);
  check();
  if (status != WGPUMapAsyncStatus_Success) throw Error(fmt::format("WebGPU cannot read from {}", adapter_.name));
  std::memcpy(bytes.data(), wgpuBufferGetConstMappedRange(buffer, 0, bytes.size()), bytes.size());
  wgpuBufferUnmap(buffer);
}

}  // namespace cistern::webgpu
