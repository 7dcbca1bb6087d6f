#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace cistern {

/// One part of an image, in the memory of the CUDA device that rendered it, or else in the host's. It is complete when
/// it is returned. The memory is its own: later frames leave it alone, and it outlives the renderer.
struct Tensor {
  std::shared_ptr<void> data;  ///< height × width × channels numbers of 32 bits, without gaps
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::uint32_t channels = 0;
  bool is_integer = false;         ///< `std::uint32_t`, and otherwise `float`
  std::optional<int> cuda_device;  ///< its ordinal; empty for the host
};

/// What an `Image` would hold: "colour"; "alpha" if it is transparent; and with layers, each field of `Layers` by name.
using Tensors = std::map<std::string, Tensor>;

}  // namespace cistern
