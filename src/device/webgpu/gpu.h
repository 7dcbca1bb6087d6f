#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cistern::webgpu {

/// The bytes of the uniform buffer that a dispatch sees.
inline constexpr size_t kArgumentBytes = 2048;
/// The start of the first page is bound apart from the rest, as atomics. The first counts a dispatch's jobs.
inline constexpr size_t kCounterBytes = 4096;

enum class AdapterKind { kSoftware, kIntegrated, kDiscrete };

struct Adapter {
  std::string name;
  AdapterKind kind = AdapterKind::kIntegrated;
  std::uint64_t page_bytes = 0;  ///< the largest storage binding
  std::uint32_t most_pages = 0;
  /// Whether threads may store to different components of one vector. WGSL does not promise it, and Metal does not.
  bool stores_components = false;
};

/// The little of WebGPU that we use, from wgpu-native or from a browser. Its storage buffers are the pages of one heap.
/// Every dispatch has its arguments at binding 0, the counters at 1, and then all pages. Commands take effect in order.
/// Failures are `Error`s.
class Gpu {
 public:
  Gpu() = default;
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  virtual ~Gpu() = default;

  /// Enlarges the last page and keeps its contents, or adds the next one. Earlier programs lack a page that is added.
  virtual void grow(std::uint32_t page, size_t bytes) = 0;
  virtual void write(std::uint32_t page, size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void read(std::uint32_t page, size_t offset, std::span<std::byte> bytes) = 0;
  virtual void clear(std::uint32_t page, size_t offset, size_t bytes) = 0;

  /// Returns a number for the program, whose entry point is `main`. If it is invalid, its dispatch fails, which may
  /// show only at the next call that waits.
  virtual std::uint32_t compile(const std::string& wgsl) = 0;
  virtual void dispatch(std::uint32_t program, std::span<const std::byte> arguments, std::uint32_t groups) = 0;
  /// Starts the commands so far.
  virtual void submit() = 0;

  // As `Device`'s.
  virtual void mark_time() = 0;
  virtual std::vector<double> finish() = 0;

  Adapter adapter;
};

/// On the fastest adapter. Throws an `Error` if there is none, or none that is at least of that kind.
std::unique_ptr<Gpu> open_gpu(AdapterKind least);

}  // namespace cistern::webgpu
