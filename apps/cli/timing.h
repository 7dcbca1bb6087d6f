#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "cistern/settings.h"

namespace cistern::cli {

/// What --frames and --fps say.
struct Timing {
  double frame_rate() const { return fps.value_or(Frames().fps); }
  std::optional<Frames> frames() const {
    return range ? std::optional(Frames{range->first, range->second, frame_rate()}) : std::nullopt;
  }

  std::optional<std::pair<std::uint32_t, std::uint32_t>> range;
  std::optional<double> fps;
};

}  // namespace cistern::cli
