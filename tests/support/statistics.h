#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <vector>

// Judgements of random results. Each allows five standard errors, which a correct result exceeds about once in a
// million tries, so the tests stay green when random streams change.
namespace cistern::test {

using Values = std::vector<double>;

/// The mean of independent draws.
class Mean {
 public:
  void add(double draw);
  [[nodiscard]] double value() const { return value_; }
  /// Five standard errors, widened as Student's distribution asks when draws are few.
  [[nodiscard]] double margin() const;

 private:
  double count_ = 0;
  double value_ = 0;
  double squares_ = 0;
};

/// Gives one estimate of each of several quantities. Estimates from different seeds are independent.
using Experiment = std::function<Values(std::uint32_t seed)>;

/// Repeats an experiment until each margin is below `precision` times its truth, and then asks that the truth lie
/// within it. A noisier estimator therefore takes longer, but is held to the same standard.
testing::AssertionResult converges_to(const Values& truths, double precision, const Experiment& experiment);

/// Pearson's chi-square test of counts against the chances of their cells, which must sum to 1.
testing::AssertionResult fits(const Values& counts, const Values& chances);

}  // namespace cistern::test
