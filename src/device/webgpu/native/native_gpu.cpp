#include <cstring>

#include "device/webgpu/native/clock.h"
#include "device/webgpu/native/patient_gpu.h"

namespace cistern::webgpu {
namespace {

constexpr size_t kDispatchesPerSubmission = 64;

class NativeGpu final : public Gpu {
 public:
  explicit NativeGpu(AdapterKind least)
      : connection_(Connection::shared(least)),
        clock_(connection_),
        arguments_(connection_.make_buffer(WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                           kDispatchesPerSubmission * kArgumentBytes)) {
    adapter = connection_.adapter();
  }
  NativeGpu(const NativeGpu&) = delete;
  NativeGpu& operator=(const NativeGpu&) = delete;
  /// The process must not end while the driver compiles.
  ~NativeGpu() override {
    for (const Program& program : programs_) program.wait();
  }

  void grow(std::uint32_t page, size_t bytes) override {
    OwnedBuffer buffer =
        connection_.make_buffer(WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, bytes);
    if (page == pages_.size()) {
      pages_.push_back(std::move(buffer));
    } else {
      WGPUBuffer old = pages_[page].get();
      wgpuCommandEncoderCopyBufferToBuffer(encoder(), old, 0, buffer.get(), 0, wgpuBufferGetSize(old));
      pages_[page] = std::move(buffer);
    }
    bind();
    submit();
    connection_.wait();  // which frees the old one
  }

  void write(std::uint32_t page, size_t offset, std::span<const std::byte> bytes) override {
    submit();  // since a write overtakes whatever has not been
    wgpuQueueWriteBuffer(connection_.queue(), pages_[page].get(), offset, bytes.data(), bytes.size());
    connection_.check();
  }

  void read(std::uint32_t page, size_t offset, std::span<std::byte> bytes) override {
    if (!readable_ || wgpuBufferGetSize(readable_.get()) < bytes.size())
      readable_ = connection_.make_buffer(WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, bytes.size());
    wgpuCommandEncoderCopyBufferToBuffer(encoder(), pages_[page].get(), offset, readable_.get(), 0, bytes.size());
    submit();
    connection_.read(readable_.get(), bytes);
  }

  void clear(std::uint32_t page, size_t offset, size_t bytes) override {
    wgpuCommandEncoderClearBuffer(encoder(), pages_[page].get(), offset, bytes);
  }

  std::uint32_t compile(const std::string& wgsl) override {
    programs_.push_back(connection_.compile(wgsl, layout_));
    return std::uint32_t(programs_.size() - 1);
  }

  void dispatch(std::uint32_t program, std::span<const std::byte> arguments, std::uint32_t groups) override {
    WGPUComputePipeline pipeline = programs_[program].get().get();
    if (staged_.size() == kDispatchesPerSubmission * kArgumentBytes) submit();
    const auto offset = std::uint32_t(staged_.size());
    staged_.resize(offset + kArgumentBytes);
    std::memcpy(&staged_[offset], arguments.data(), arguments.size());
    const Owned<WGPUComputePassEncoder, wgpuComputePassEncoderRelease> pass(
        wgpuCommandEncoderBeginComputePass(encoder(), nullptr));
    wgpuComputePassEncoderSetPipeline(pass.get(), pipeline);
    wgpuComputePassEncoderSetBindGroup(pass.get(), 0, bindings_.get(), 1, &offset);
    wgpuComputePassEncoderDispatchWorkgroups(pass.get(), groups, 1, 1);
    wgpuComputePassEncoderEnd(pass.get());
  }

  void submit() override {
    if (!encoder_) return;
    if (!staged_.empty())
      wgpuQueueWriteBuffer(connection_.queue(), arguments_.get(), 0, staged_.data(), staged_.size());
    staged_.clear();
    const Owned<WGPUCommandBuffer, wgpuCommandBufferRelease> commands(wgpuCommandEncoderFinish(encoder(), nullptr));
    encoder_.reset();
    connection_.check();  // wgpu-native aborts if it is given invalid commands
    WGPUCommandBuffer list = commands.get();
    wgpuQueueSubmit(connection_.queue(), 1, &list);
  }

  void mark_time() override {
    if (!connection_.has_timestamps()) submit();
    clock_.mark(encoder());
  }

  std::vector<double> finish() override {
    clock_.resolve(encoder());
    submit();
    return clock_.intervals();
  }

 private:
  WGPUCommandEncoder encoder() {
    if (!encoder_) encoder_.reset(wgpuDeviceCreateCommandEncoder(connection_.device(), nullptr));
    return encoder_.get();
  }

  void bind() {
    std::vector<WGPUBindGroupLayoutEntry> kinds;
    std::vector<WGPUBindGroupEntry> entries;
    const auto add = [&](WGPUBuffer buffer, WGPUBufferBindingType type, std::uint64_t offset, std::uint64_t bytes) {
      WGPUBindGroupLayoutEntry& kind = kinds.emplace_back();
      kind.binding = std::uint32_t(entries.size());
      kind.visibility = WGPUShaderStage_Compute;
      kind.buffer = {nullptr, type, type == WGPUBufferBindingType_Uniform, 0};
      entries.push_back({nullptr, kind.binding, buffer, offset, bytes, nullptr, nullptr});
    };
    add(arguments_.get(), WGPUBufferBindingType_Uniform, 0, kArgumentBytes);
    add(pages_[0].get(), WGPUBufferBindingType_Storage, 0, kCounterBytes);
    for (const OwnedBuffer& page : pages_)
      add(page.get(), WGPUBufferBindingType_Storage, page == pages_[0] ? kCounterBytes : 0, WGPU_WHOLE_SIZE);
    const WGPUBindGroupLayoutDescriptor layout = {nullptr, WGPU_STRING_VIEW_INIT, kinds.size(), kinds.data()};
    layout_.reset(wgpuDeviceCreateBindGroupLayout(connection_.device(), &layout), wgpuBindGroupLayoutRelease);
    const WGPUBindGroupDescriptor group = {nullptr, WGPU_STRING_VIEW_INIT, layout_.get(), entries.size(),
                                           entries.data()};
    bindings_.reset(wgpuDeviceCreateBindGroup(connection_.device(), &group));
  }

  Connection& connection_;
  Clock clock_;
  OwnedBuffer arguments_;
  std::vector<std::byte> staged_;  ///< the arguments of the dispatches that are not yet submitted
  std::vector<OwnedBuffer> pages_;
  OwnedBuffer readable_;
  SharedLayout layout_;
  Owned<WGPUBindGroup, wgpuBindGroupRelease> bindings_;
  std::vector<Program> programs_;
  Owned<WGPUCommandEncoder, wgpuCommandEncoderRelease> encoder_;
};

}  // namespace

std::unique_ptr<Gpu> open_gpu(AdapterKind least) { return make_patient(std::make_unique<NativeGpu>(least)); }

}  // namespace cistern::webgpu
