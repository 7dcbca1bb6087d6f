#pragma once

#include "cistern/tensor.h"
#include "device/outlet.h"
#include "render/film.h"

// From a film to what the API hands out.
namespace cistern {

/// Brings the layer of positions back to the scene's own coordinates.
void shift_positions(Image& image, const std::array<double, 3>& shift);

/// In the host's memory.
Tensors tensors_of(Image image);

/// On the device, of the parts that the settings ask for. Positions are shifted.
Tensors tensors_of(Outlet& outlet, const Film& film, const Settings& settings, const std::array<double, 3>& shift);

}  // namespace cistern
