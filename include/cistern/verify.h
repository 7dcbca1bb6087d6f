#pragma once

#include <array>
#include <cstdint>

#include "cistern/renderer.h"

namespace cistern {

struct VerifyOptions {
  double image_tolerance = 0.002;  ///< for the mean of the image, as a share of it
  double tile_tolerance = 0.01;    ///< for the mean of each sixteenth
  double planted_error = 0;        ///< scales the method's images by one more than this, to show that the test can fail
  std::uint32_t most_runs = 100'000;
  double seconds = 120;  ///< after which the outcome stays undecided
  /// Each run renders these, and each is compared with the path tracer at its own moment.
  std::optional<Frames> frames = {};
};

enum class Outcome { kUnbiased, kBiased, kUndecided };

/// How much brighter the method is than the path tracer over a region, as a share of the latter.
struct Difference {
  double estimate = 0;
  double margin = 0;  ///< half the width of its 99% confidence interval
  Outcome outcome = Outcome::kUndecided;
};

struct Verdict {
  Outcome outcome = Outcome::kUndecided;
  std::uint32_t runs = 0;
  std::optional<std::uint32_t> frame;  ///< of several, the one that did worst, which the rest describes
  Difference image;
  std::array<Difference, 16> tiles;  ///< row by row
  Image picture;                     ///< red where the method is brighter, and blue where it is darker
};

/// Tests whether `settings` converge to the path tracer's image. Independent runs of both are made until every region's
/// confidence interval lies inside its tolerance, or one lies clearly outside. A run has `settings.samples` frames
/// after `settings.warmup`; the time limit in `settings` is not used.
Verdict verify(Renderer& renderer, const Settings& settings, const VerifyOptions& options = {},
               const Progress& progress = {});

}  // namespace cistern
