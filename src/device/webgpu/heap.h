#pragma once

#include <algorithm>
#include <map>

#include "device/webgpu/gpu.h"

namespace cistern::webgpu {

/// One range of addresses, laid over as few buffers as the adapter's limits allow. An array may run from one into the
/// next. The addresses are the "pointers" in a pass's `Span`s.
class Heap {
 public:
  explicit Heap(Gpu& gpu);

  std::uint32_t pages() const { return std::uint32_t((size_ + page_bytes_ - 1) / page_bytes_); }
  size_t page_bytes() const { return page_bytes_; }
  /// The most that one `allocate` can give.
  size_t room() const;

  size_t allocate(size_t bytes) { return place(bytes, kCounterBytes, capacity_); }
  size_t allocate_counters(size_t bytes);
  void release(size_t address) { blocks_.erase(address); }

  /// Calls `visit(page, offset, done, count)` for each part of a range, `done` bytes into it.
  template <typename Visit>
  void for_each_part(size_t address, size_t bytes, Visit visit) const {
    constexpr size_t kLargestCopy = 64 << 20;  // bounds the staging memory
    for (size_t done = 0; done < bytes;) {
      const size_t offset = (address + done) % page_bytes_;
      const size_t count = std::min({bytes - done, page_bytes_ - offset, kLargestCopy});
      visit(std::uint32_t((address + done) / page_bytes_), offset, done, count);
      done += count;
    }
  }

 private:
  /// In the first gap between these addresses that is wide enough.
  size_t place(size_t bytes, size_t start, size_t limit);
  void grow(size_t size);

  Gpu& gpu_;
  size_t page_bytes_;
  size_t capacity_;
  size_t size_ = 0;
  std::map<size_t, size_t> blocks_;  ///< from where each begins to where it ends
};

}  // namespace cistern::webgpu
