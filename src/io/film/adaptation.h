#pragma once

#include <optional>

namespace cistern::io {

/// The state of a film's automatic exposure, in stops.
struct Adaptation {
  float metered = 0;  ///< smoothed over recent frames
  float shown = 0;
};

/// The state `seconds` later, at a frame that asks for `metered` stops, or for none because it is black. There is no
/// state until something is lit.
std::optional<Adaptation> adapt(const std::optional<Adaptation>& before, std::optional<float> metered, double seconds);

}  // namespace cistern::io
