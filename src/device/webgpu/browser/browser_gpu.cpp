#include <array>

#include "cistern/error.h"
#include "device/webgpu/gpu.h"

// In `gpu.js`. Those that return a bool wait for the GPU, and on false `gpu_failure` has the cause.
extern "C" {
bool gpu_open(std::uint32_t argument_bytes, std::uint32_t counter_bytes, double* limits);
void gpu_name(char* text, size_t capacity);
void gpu_failure(char* text, size_t capacity);
void gpu_release(const void* heap);
bool gpu_grow(const void* heap, std::uint32_t page, size_t bytes);
void gpu_write(const void* heap, std::uint32_t page, size_t offset, const void* from, size_t bytes);
bool gpu_read(const void* heap, std::uint32_t page, size_t offset, void* to, size_t bytes);
void gpu_clear(const void* heap, std::uint32_t page, size_t offset, size_t bytes);
std::uint32_t gpu_compile(const void* heap, const char* wgsl);
void gpu_dispatch(const void* heap, std::uint32_t program, const void* arguments, size_t bytes, std::uint32_t groups);
void gpu_submit();
void gpu_mark_time();
bool gpu_finish(double* intervals, size_t count);
}

namespace cistern::webgpu {
namespace {

std::string text_from(void (*source)(char*, size_t)) {
  std::array<char, 512> text = {};
  source(text.data(), text.size());
  return text.data();
}

void check(bool succeeded) {
  if (!succeeded) throw Error("WebGPU reports: " + text_from(gpu_failure));
}

class BrowserGpu final : public Gpu {
 public:
  BrowserGpu() {
    std::array<double, 2> limits = {};
    check(gpu_open(kArgumentBytes, kCounterBytes, limits.data()));
    // A browser does not tell what kind of GPU it has, nor through which API.
    adapter = {
        .name = text_from(gpu_name), .page_bytes = std::uint64_t(limits[0]), .most_pages = std::uint32_t(limits[1])};
  }
  BrowserGpu(const BrowserGpu&) = delete;
  BrowserGpu& operator=(const BrowserGpu&) = delete;
  ~BrowserGpu() override { gpu_release(this); }

  void grow(std::uint32_t page, size_t bytes) override { check(gpu_grow(this, page, bytes)); }
  void write(std::uint32_t page, size_t offset, std::span<const std::byte> bytes) override {
    gpu_write(this, page, offset, bytes.data(), bytes.size());
  }
  void read(std::uint32_t page, size_t offset, std::span<std::byte> bytes) override {
    check(gpu_read(this, page, offset, bytes.data(), bytes.size()));
  }
  void clear(std::uint32_t page, size_t offset, size_t bytes) override { gpu_clear(this, page, offset, bytes); }
  std::uint32_t compile(const std::string& wgsl) override { return gpu_compile(this, wgsl.c_str()); }
  void dispatch(std::uint32_t program, std::span<const std::byte> arguments, std::uint32_t groups) override {
    gpu_dispatch(this, program, arguments.data(), arguments.size(), groups);
  }
  void submit() override { gpu_submit(); }

  void mark_time() override {
    gpu_mark_time();
    ++marks_;
  }
  std::vector<double> finish() override {
    std::vector<double> intervals(marks_ > 0 ? marks_ - 1 : 0);
    marks_ = 0;
    check(gpu_finish(intervals.data(), intervals.size()));
    return intervals;
  }

 private:
  size_t marks_ = 0;
};

}  // namespace

std::unique_ptr<Gpu> open_gpu(AdapterKind /*least*/) { return std::make_unique<BrowserGpu>(); }

}  // namespace cistern::webgpu
