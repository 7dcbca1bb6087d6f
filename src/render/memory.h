#pragma once

#include <vector>

#include "device/device.h"

namespace cistern {

/// An array on a device, which an `Arena` owns.
template <typename T>
struct Buffer {
  T* data = nullptr;
  size_t count = 0;

  size_t bytes() const { return count * sizeof(T); }
  operator kernel::Span<T>() const { return {data}; }
  operator kernel::MutableSpan<T>() const { return {data}; }
};

/// One of a world's arrays, for the passes that change it.
template <typename T>
kernel::MutableSpan<T> writable(kernel::Span<T> span) {
  return {const_cast<T*>(span.data)};
}

/// Gathers requests for buffers and meets them together, so that a job too large is refused whole, with its true size.
class Arena {
 public:
  explicit Arena(Device& device) : device_(device) {}

  /// `buffer` must stay where it is until `commit`.
  template <typename T>
  void request(Buffer<T>& buffer, size_t count) {
    buffer.count = count;
    placers_.emplace_back(
        [&buffer, offset = size_t(bytes_)](std::byte* base) { buffer.data = reinterpret_cast<T*>(base + offset); });
    bytes_ += aligned(std::uint64_t{count} * sizeof(T));
  }

  /// For `kernel::Counters`. They are placed at once.
  void request_counters(Buffer<kernel::uint>& buffer, size_t count) {
    buffer.count = count;
    buffer.data = static_cast<kernel::uint*>(counters_.emplace_back(device_.allocate_counters(buffer.bytes())).get());
  }

  void commit(const std::string& purpose) {
    require_memory(device_, bytes_, purpose);
    memory_ = device_.allocate(bytes_);
    for (const auto& place : placers_) place(static_cast<std::byte*>(memory_.get()));
    placers_.clear();
  }

  size_t bytes() const { return bytes_; }
  static std::uint64_t aligned(std::uint64_t bytes) { return (bytes + 255) / 256 * 256; }

 private:
  Device& device_;
  std::vector<std::function<void(std::byte*)>> placers_;
  std::uint64_t bytes_ = 0;  ///< may be more than a browser's `size_t` holds
  Resource memory_;
  std::vector<Resource> counters_;
};

}  // namespace cistern
