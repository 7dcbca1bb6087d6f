#pragma once

#include <array>
#include <string>

#include "cistern/verify.h"
#include "support/scenes.h"
#include "support/statistics.h"

namespace cistern::test {

inline constexpr std::array kDevices = {DeviceKind::kCpu, DeviceKind::kCuda, DeviceKind::kWebGpu};
inline constexpr std::array kMethods = {Method::kReference, Method::kDi, Method::kGi, Method::kPt};

std::string name_of(DeviceKind device);
std::string name_of(Method method);

/// Call it from `SetUp`. Fails the test if the device is missing, but skips it for CUDA unless CISTERN_REQUIRE_CUDA is
/// set.
void require(DeviceKind device);

/// A few frames of a square image.
Settings small_settings(Method method, std::uint32_t side = 16);

/// Only the number of runs may end a test, so that a slow machine gives the same verdict.
VerifyOptions options_within(double image_tolerance);

std::vector<Image> film(Renderer& renderer, const Settings& settings, const Frames& frames);

/// The mean of each channel.
Values mean_colour(const Image& image);

/// Tests of this fixture run on every device.
class OnDevice : public testing::TestWithParam<DeviceKind> {
 protected:
  void SetUp() override { require(GetParam()); }

  /// One image, where any would do.
  static Image picture(const Scene& scene, const Settings& settings = small_settings(Method::kReference));

  /// Whether the image's mean converges to `colour`, to within `precision` of it.
  static testing::AssertionResult renders_as(const Values& colour, const Scene& scene, Settings settings,
                                             double precision);
  /// The same under each of `methods`.
  static testing::AssertionResult renders_as(const Values& colour, const Scene& scene,
                                             const std::vector<Method>& methods = {kMethods.begin(), kMethods.end()});
};

}  // namespace cistern::test
