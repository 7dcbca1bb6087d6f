#pragma once

#include <memory>

#include "cistern/image.h"

namespace cistern {

/// Throws an `Error` that says how to add Open Image Denoise, if this build lacks it.
void check_oidn();

/// Open Image Denoise. It keeps its device, and its filter while the size stays the same.
class Oidn {
 public:
  Oidn();
  Oidn(const Oidn&) = delete;
  Oidn& operator=(const Oidn&) = delete;
  ~Oidn();

  /// Guided by the albedo and normals of `image.layers`, if it has them. Only `image.pixels` changes.
  void denoise(Image& image);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cistern
