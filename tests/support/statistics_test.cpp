#include "support/statistics.h"

#include <random>

namespace cistern::test {
namespace {

TEST(Statistics, AMeanThatIsOffByTwiceThePrecisionIsCaught) {
  const auto noisy_one = [](std::uint32_t seed) {
    std::mt19937 random(seed);
    return Values{std::uniform_real_distribution(0.9, 1.1)(random)};
  };
  EXPECT_TRUE(converges_to({1}, 0.01, noisy_one));
  EXPECT_FALSE(converges_to({1.02}, 0.01, noisy_one));
}

TEST(Statistics, CountsThatDoNotFitAreCaught) {
  EXPECT_TRUE(fits({5050, 4950, 0}, {0.5, 0.5, 0}));
  EXPECT_FALSE(fits({5400, 4600, 0}, {0.5, 0.5, 0}));
  EXPECT_FALSE(fits({4975, 4975, 50}, {0.5, 0.5, 0}));
}

}  // namespace
}  // namespace cistern::test
