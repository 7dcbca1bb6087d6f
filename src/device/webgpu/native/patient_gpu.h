#pragma once

#include "device/webgpu/gpu.h"

namespace cistern::webgpu {

/// Holds commands back from a `compile` until a result is wanted. If `eager` compiles in the background, all the
/// shaders of a frame thus compile at once.
std::unique_ptr<Gpu> make_patient(std::unique_ptr<Gpu> eager);

}  // namespace cistern::webgpu
