#pragma once

#include "kernel/pass/merge.h"

namespace cistern::kernel {

/// Stands for a sample that the program keeps elsewhere.
struct Handle {
  uint index;
  float jacobian;  ///< the product of those of the shifts that it has won by
};

/// All that a merge knows of a technique. `merge.wgsl` is made of it, for programs whose own shaders draw and shift.
struct Handles {
  using Sample = Handle;

  static HD Handle moved(const Handle& handle, uint /*pixel*/, float jacobian) {
    return {handle.index, handle.jacobian * jacobian};
  }
};

}  // namespace cistern::kernel
