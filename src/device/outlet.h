#pragma once

#include <array>
#include <cstdint>

#include "device/device.h"

namespace cistern {

/// `width` words of each of `count` records on a device.
struct Columns {
  const std::uint32_t* first;
  std::uint32_t count;
  std::uint32_t stride;  ///< in words
  std::uint32_t width;
  /// If it is set, the words are floats, and `shift` is added in each record where this one is above 0.
  const float* is_shifted = nullptr;
  std::array<double, 3> shift = {};
};

/// Where a CUDA device meets the other users of CUDA in a process.
class Outlet {
 public:
  virtual ~Outlet() = default;

  virtual int ordinal() const = 0;
  /// Makes it the thread's current device while the result lives, since another library may have chosen another.
  virtual Resource enter() const = 0;
  /// Packs each into memory of its own, which may outlive the device and be dropped on any thread. It waits for that.
  virtual std::vector<Resource> copy(const std::vector<Columns>& sources) = 0;
};

/// Null for any other kind of device. Call it on the thread that has just opened it.
std::unique_ptr<Outlet> open_outlet(Device& device);

}  // namespace cistern
