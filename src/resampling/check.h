#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "resampling/launch.h"
#include "resampling/passes.h"

namespace cistern::kernel {

struct BiasOptions {
  /// Each pixel's integral, as the mean of its three channels. Without them, reuse is compared with the technique's own
  /// draws, which tests its shift but not its candidates' weights.
  std::vector<double> integrals = {};
  double tolerance = 0.01;   ///< for each pixel, as a share of its integral
  uint most_runs = 1 << 20;  ///< after which the finding stays undecided
};

enum class Finding { kUnbiased, kUndecided, kBiased };

/// Of the pixel that did worst.
struct BiasReport {
  Finding finding = Finding::kUnbiased;
  uint runs = 0;
  uint pixel = 0;
  double error = 0;   ///< how much too bright it is, as a share of its integral
  double margin = 0;  ///< five standard errors of that
};

/// One pixel's sums over runs.
struct Tally {
  double truth = 0;
  double error = 0;
  double squared_error = 0;

  void add(double estimate, double expected) {
    truth += expected;
    error += estimate - expected;
    squared_error += (estimate - expected) * (estimate - expected);
  }

  BiasReport judge(uint pixel, uint runs, double tolerance) const {
    const double scale = std::max(std::abs(truth), 1e-30);
    const double margin = 5 * std::sqrt(std::max(squared_error - error * error / runs, 0.0)) / scale;
    const double size = std::abs(error) / scale;
    // An estimate that is not a number fails both comparisons, and so counts as biased.
    const Finding finding = size + margin <= tolerance   ? Finding::kUnbiased
                            : size - margin <= tolerance ? Finding::kUndecided
                                                         : Finding::kBiased;
    return {finding, runs, pixel, error / scale, margin};
  }
};

/// Tests whether reuse among a technique's first `pixels` keeps each one's integral. A run draws, and then merges twice
/// with random partners, so that samples are also shifted once they have `moved`. Runs are made until every pixel's
/// error is surely inside the tolerance, or one is surely outside.
template <SimpleTechnique S>
BiasReport check_bias(const S& simple, uint pixels, const BiasOptions& options = {}) {
  using T = Simple<S>;
  using Held = Reservoir<typename S::Sample>;
  constexpr uint kRounds = 2;
  constexpr uint kSlots = 2;
  constexpr uint kRunsPerLook = 4096;
  if (pixels < 2) throw std::invalid_argument("check_bias needs two pixels or more, to shift between");
  if (!options.integrals.empty() && options.integrals.size() != pixels)
    throw std::invalid_argument("check_bias needs one integral for each pixel, or none");

  const auto reservoirs = shared_array<Held>(std::size_t{kRounds + 1} * pixels);
  const auto partners = shared_array<uint>(std::size_t{kRounds} * kSlots * pixels);
  const auto shifts = shared_array<Shift>(std::size_t{2} * kSlots * pixels);
  const auto estimate = [&](uint round, uint pixel) {
    const Held& held = reservoirs[round * pixels + pixel];
    return (double{held.integrand.x} + held.integrand.y + held.integrand.z) / 3 * held.weight;
  };

  T technique = {simple};
  std::mt19937 random(simple.seed);
  std::vector<Tally> tallies(pixels);
  for (uint runs = 1;; ++runs) {
    technique.seed = uint(random());
    for (uint i = 0; i < kRounds * kSlots * pixels; ++i) partners[i] = uint((i + 1 + random() % (pixels - 1)) % pixels);
    launch(DrawPass<T>{{reservoirs.get()}, technique}, pixels);
    for (uint round = 0; round < kRounds; ++round) {
      const Span<Held> own = {reservoirs.get() + std::size_t{round} * pixels};
      const Exchange exchange = {{partners.get() + std::size_t{round} * kSlots * pixels},
                                 {shifts.get()},
                                 pixels,
                                 kSlots,
                                 0,
                                 Weighting::kPairwise};
      for (const Route route : {Route::kOutgoing, Route::kIncoming})
        launch(ExchangePass<T>{{exchange, own, own, route, kSlots}, technique}, kSlots * pixels);
      const Merge<T> merge = {exchange, own, own, own, kFar, uint(random())};
      launch(MergePass<T>{merge, {reservoirs.get() + std::size_t{round + 1} * pixels}, {}, 0, 0}, pixels);
    }
    wait_for_launches();
    for (uint pixel = 0; pixel < pixels; ++pixel) {
      tallies[pixel].add(estimate(kRounds, pixel),
                         options.integrals.empty() ? estimate(0, pixel) : options.integrals[pixel]);
    }
    if (runs % kRunsPerLook != 0) continue;

    BiasReport worst;
    const auto rank = [](const BiasReport& report) { return std::pair(report.finding, std::abs(report.error)); };
    for (uint pixel = 0; pixel < pixels; ++pixel) {
      const BiasReport report = tallies[pixel].judge(pixel, runs, options.tolerance);
      if (rank(report) >= rank(worst)) worst = report;
    }
    if (worst.finding != Finding::kUndecided || runs >= options.most_runs) return worst;
  }
}

}  // namespace cistern::kernel
