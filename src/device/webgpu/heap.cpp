#include "device/webgpu/heap.h"

#include <fmt/format.h>

#include "cistern/error.h"

namespace cistern::webgpu {
namespace {

constexpr size_t kAlignment = 256;
/// Shaders count words in 32 bits.
constexpr auto kMostBytes = std::min<std::uint64_t>(std::uint64_t{4} << 32, SIZE_MAX);

size_t rounded_down(std::uint64_t bytes) { return size_t(std::min(bytes, kMostBytes) / kAlignment * kAlignment); }

}  // namespace

Heap::Heap(Gpu& gpu)
    : gpu_(gpu),
      page_bytes_(rounded_down(gpu.adapter.page_bytes)),
      capacity_(rounded_down(std::uint64_t{page_bytes_} * gpu.adapter.most_pages)) {}

size_t Heap::room() const {
  size_t widest = 0;
  size_t start = kCounterBytes;
  for (auto block = blocks_.lower_bound(start); block != blocks_.end(); ++block) {
    widest = std::max(widest, block->first - start);
    start = block->second;
  }
  return std::max(widest, capacity_ - start);
}

size_t Heap::allocate_counters(size_t bytes) { return place(bytes, kAlignment, kCounterBytes); }  // none is null

size_t Heap::place(size_t bytes, size_t start, size_t limit) {
  bytes = std::max(rounded_down(std::uint64_t{bytes} + kAlignment - 1), kAlignment);
  for (auto block = blocks_.lower_bound(start); block != blocks_.end() && block->first - start < bytes; ++block)
    start = block->second;
  if (start > limit || bytes > limit - start)
    throw Error(fmt::format("{} has no room for {} more bytes", gpu_.adapter.name, bytes));
  grow(std::max(start + bytes, kCounterBytes + kAlignment));
  blocks_[start] = start + bytes;
  return start;
}

void Heap::grow(size_t size) {
  while (size_ < size) {
    const size_t page = size_ / page_bytes_;
    const size_t bytes = std::min(size - page * page_bytes_, page_bytes_);
    gpu_.grow(std::uint32_t(page), bytes);
    size_ = page * page_bytes_ + bytes;
  }
}

}  // namespace cistern::webgpu
