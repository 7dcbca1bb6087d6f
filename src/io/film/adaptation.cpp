#include "io/film/adaptation.h"

#include <algorithm>
#include <cmath>

namespace cistern::io {

std::optional<Adaptation> adapt(const std::optional<Adaptation>& before, std::optional<float> metered, double seconds) {
  constexpr double kMeterSeconds = 0.2;
  constexpr double kFollowSeconds = 0.3;
  constexpr double kSlack = 0.25;       // stops, within which the metering may wander and nothing moves
  constexpr double kFastestRise = 0.5;  // stops a second: like an eye, it is slow to see in the dark

  if (!metered) return before;
  if (!before) return Adaptation{*metered, *metered};
  const auto share = [&](double time_constant) { return -std::expm1(-seconds / time_constant); };
  const double smoothed = before->metered + (*metered - before->metered) * share(kMeterSeconds);
  const double goal = std::clamp<double>(before->shown, smoothed - kSlack, smoothed + kSlack);
  const double step = std::min((goal - before->shown) * share(kFollowSeconds), kFastestRise * seconds);
  return Adaptation{float(smoothed), float(before->shown + step)};
}

}  // namespace cistern::io
