#include <algorithm>
#include <mutex>

#include "device/cuda/cuda_device.h"
#include "device/outlet.h"

namespace cistern {
namespace {

__global__ void pack(const std::uint32_t* first, std::uint32_t words, std::uint32_t stride, std::uint32_t width,
                     const float* is_shifted, double x, double y, double z, std::uint32_t* to) {
  const std::uint32_t word = blockIdx.x * blockDim.x + threadIdx.x;
  if (word >= words) return;
  const size_t record = size_t{word / width} * stride;
  const std::uint32_t column = word % width;
  std::uint32_t value = first[record + column];
  if (is_shifted != nullptr && is_shifted[record] > 0)
    value = __float_as_uint(float(double{__uint_as_float(value)} + (column == 0 ? x : column == 1 ? y : z)));
  to[word] = value;
}

/// Blocks that have come back, since allocating and freeing one takes longer than a small frame.
class Pool {
 public:
  /// Null if none has that size.
  Resource take(size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::find_if(spare_.begin(), spare_.end(), [&](const Block& b) { return b.bytes == bytes; });
    if (found == spare_.end()) return nullptr;
    Resource memory = std::move(found->memory);
    spare_.erase(found);
    return memory;
  }

  void give_back(Resource memory, size_t bytes) {
    constexpr size_t kMostBlocks = 16;  // two frames with all layers
    const std::scoped_lock lock(mutex_);
    if (spare_.size() == kMostBlocks) spare_.erase(spare_.begin());
    spare_.push_back({std::move(memory), bytes});
  }

 private:
  struct Block {
    Resource memory;
    size_t bytes;
  };

  std::mutex mutex_;
  std::vector<Block> spare_;
};

class CudaOutlet final : public Outlet {
 public:
  explicit CudaOutlet(Device& device) : device_(device) { check_cuda(cudaGetDevice(&ordinal_)); }

  int ordinal() const override { return ordinal_; }

  Resource enter() const override {
    int before = 0;
    check_cuda(cudaGetDevice(&before));
    if (before == ordinal_) return nullptr;
    check_cuda(cudaSetDevice(ordinal_));
    return Resource(nullptr, [before](void* /*nothing*/) { cudaSetDevice(before); });
  }

  std::vector<Resource> copy(const std::vector<Columns>& sources) override {
    constexpr std::uint32_t kThreads = 256;
    std::vector<Resource> copies;
    for (const Columns& source : sources) copies.push_back(lend(size_t{source.count} * source.width * 4));
    // Whoever gave a block back may still have been reading it, on any stream.
    check_cuda(cudaDeviceSynchronize());
    for (size_t i = 0; i < sources.size(); ++i) {
      const Columns& source = sources[i];
      const std::uint32_t words = source.count * source.width;
      pack<<<(words + kThreads - 1) / kThreads, kThreads>>>(
          source.first, words, source.stride, source.width, source.is_shifted, source.shift[0], source.shift[1],
          source.shift[2], static_cast<std::uint32_t*>(copies[i].get()));
      check_cuda(cudaGetLastError());
    }
    check_cuda(cudaDeviceSynchronize());
    return copies;
  }

 private:
  Resource lend(size_t bytes) {
    Resource memory = pool_->take(bytes);
    if (!memory) memory = device_.allocate(bytes);
    void* const address = memory.get();
    return Resource(address, [memory, bytes, home = std::weak_ptr<Pool>(pool_)](void* /*address*/) mutable {
      if (const auto pool = home.lock()) pool->give_back(std::move(memory), bytes);
    });
  }

  Device& device_;
  int ordinal_ = 0;
  std::shared_ptr<Pool> pool_ = std::make_shared<Pool>();
};

}  // namespace

std::unique_ptr<Outlet> open_outlet(Device& device) {
  if (dynamic_cast<CudaDevice*>(&device) == nullptr) return nullptr;
  return std::make_unique<CudaOutlet>(device);
}

}  // namespace cistern
