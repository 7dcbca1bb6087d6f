#include "support/statistics.h"

#include <cmath>
#include <numeric>

namespace cistern::test {
namespace {

constexpr double kStandardErrors = 5;
constexpr std::uint32_t kLeastRuns = 24;
constexpr std::uint32_t kMostRuns = 20'000;
/// What single precision, ray offsets and quadrature may add to an estimate that has no noise.
constexpr double kRounding = 3e-4;
/// Below this, a cell's count is too far from normal for Pearson's statistic.
constexpr double kLeastExpected = 20;

}  // namespace

void Mean::add(double draw) {
  const double surprise = draw - value_;
  count_ += 1;
  value_ += surprise / count_;
  squares_ += surprise * (draw - value_);
}

double Mean::margin() const {
  const double freedom = count_ - 1;
  const double student = std::sqrt(freedom * std::expm1(kStandardErrors * kStandardErrors / (freedom - 0.5)));
  return student * std::sqrt(squares_ / freedom / count_);
}

testing::AssertionResult converges_to(const Values& truths, double precision, const Experiment& experiment) {
  std::vector<Mean> means(truths.size());
  bool precise = false;
  for (std::uint32_t run = 0; run < kLeastRuns || !precise; ++run) {
    if (run == kMostRuns) return testing::AssertionFailure() << "too noisy to judge; the mean is " << means[0].value();
    const Values estimates = experiment(run);
    precise = true;
    for (size_t i = 0; i < truths.size(); ++i) {
      if (!std::isfinite(estimates.at(i))) return testing::AssertionFailure() << "value " << i << " is not finite";
      means[i].add(estimates[i]);
      precise &= truths[i] == 0 || means[i].margin() <= precision * truths[i];
    }
  }
  for (size_t i = 0; i < truths.size(); ++i) {
    if (std::abs(means[i].value() - truths[i]) <= means[i].margin() + kRounding * truths[i]) continue;
    return testing::AssertionFailure() << "value " << i << " is " << means[i].value() << " ± " << means[i].margin()
                                       << ", not " << truths[i];
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult fits(const Values& counts, const Values& chances) {
  const double draws = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (draws < kLeastExpected) return testing::AssertionFailure() << "too few draws to judge";
  double statistic = 0;
  double freedom = 0;
  double pooled_excess = 0;
  double pooled_expected = 0;
  for (size_t cell = 0; cell < counts.size(); ++cell) {
    const double expected = draws * chances.at(cell);
    const double excess = counts[cell] - expected;
    if (expected < kLeastExpected) {
      pooled_excess += excess;
      pooled_expected += expected;
    } else {
      statistic += excess * excess / expected;
      freedom += 1;
    }
  }
  statistic += pooled_excess * pooled_excess / std::max(pooled_expected, kLeastExpected);

  // The cube root of the statistic is close to normal (Wilson and Hilferty 1931).
  const double variance = 2 / (9 * freedom);
  if (std::cbrt(statistic / freedom) <= 1 - variance + kStandardErrors * std::sqrt(variance)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "chi-square is " << statistic << " over " << freedom << " cells";
}

}  // namespace cistern::test
