#include "resampling/check.h"

#include <gtest/gtest.h>

#include <limits>

namespace cistern::kernel {
namespace {

enum class Fault { kNone, kDensity, kJacobian, kMoved, kNotANumber };

/// Pixel i integrates x from 0 to i + 1, and a shift stretches x to suit.
template <Fault kFault>
struct Ramps {
  struct Sample {
    float x, length;
  };
  uint seed;

  Shift shift_to(const Sample& sample, uint pixel) const {
    const float stretch = float(pixel + 1) / sample.length;
    const float x = sample.x * stretch;
    if (kFault == Fault::kNotANumber) return {float3(std::numeric_limits<float>::quiet_NaN()), x, stretch};
    return {float3(x), x, kFault == Fault::kJacobian ? 1.2F * stretch : stretch};
  }
  static Sample moved(const Sample& sample, uint pixel, float jacobian) {
    return {kFault == Fault::kMoved ? sample.x : sample.x * jacobian, float(pixel + 1)};
  }
  Resampler<Sample> draw(uint pixel) const {
    Resampler<Sample> candidates = {{{hash(seed, pixel)}, 0}, {}};
    const auto length = float(pixel + 1);
    const float x = length * candidates.selection.random.next();
    if (candidates.offer(float3(x), x, kFault == Fault::kDensity ? 1.05F * length : length))
      candidates.held.sample = {x, length};
    return candidates;
  }
};

const BiasOptions kKnown = {.integrals = {0.5, 2, 4.5}};

template <Fault kFault>
Finding finding(const BiasOptions& options = {}) {
  return check_bias(Ramps<kFault>(), 3, options).finding;
}

TEST(CheckBias, PassesARightTechnique) {
  EXPECT_EQ(finding<Fault::kNone>(), Finding::kUnbiased);
  EXPECT_EQ(finding<Fault::kNone>(kKnown), Finding::kUnbiased);
}

TEST(CheckBias, CatchesWrongShifts) {
  EXPECT_EQ(finding<Fault::kJacobian>(), Finding::kBiased);
  EXPECT_EQ(finding<Fault::kMoved>(), Finding::kBiased);
  EXPECT_EQ(finding<Fault::kNotANumber>(), Finding::kBiased);
}

TEST(CheckBias, MeasuresAWrongDensityGivenTheIntegrals) {
  const BiasReport report = check_bias(Ramps<Fault::kDensity>(), 3, kKnown);
  EXPECT_EQ(report.finding, Finding::kBiased);
  EXPECT_NEAR(report.error, 0.05, report.margin);
}

TEST(CheckBias, SaysWhenItCannotTell) {
  EXPECT_EQ(finding<Fault::kNone>({.tolerance = 1e-4, .most_runs = 1}), Finding::kUndecided);
}

TEST(CheckBias, RefusesWhatItCannotTest) {
  EXPECT_THROW(check_bias(Ramps<Fault::kNone>(), 1), std::invalid_argument);
  EXPECT_THROW(check_bias(Ramps<Fault::kNone>(), 4, kKnown), std::invalid_argument);
}

}  // namespace
}  // namespace cistern::kernel
