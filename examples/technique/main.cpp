// Checks a technique for bias, and shows that the check catches a wrong Jacobian.
#include <cistern/resampling/check.h>

#include <cstdio>

#include "strip.h"

namespace cistern::kernel {

struct CarelessStrip : Strip {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a technique has no virtual functions
  HD Shift shift_to(const Sample& sample, uint pixel) const {
    Shift shift = Strip::shift_to(sample, pixel);
    shift.jacobian = 1;
    return shift;
  }
};

Finding check(const char* name, const auto& technique) {
  const BiasReport report = check_bias(technique, 8);
  const char* findings[] = {"unbiased", "undecided", "biased"};
  std::printf("%s: %s after %u runs; pixel %u is off by %+.2f%% ± %.2f%%\n", name, findings[int(report.finding)],
              report.runs, report.pixel, 100 * report.error, 100 * report.margin);
  return report.finding;
}

}  // namespace cistern::kernel

int main() try {
  using namespace cistern::kernel;
  const Finding right = check("With its Jacobian", Strip());
  const Finding wrong = check("Without", CarelessStrip());
  return right == Finding::kUnbiased && wrong == Finding::kBiased ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
