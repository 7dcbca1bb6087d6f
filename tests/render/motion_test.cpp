#include "render/devices.h"
#include "support/moving_scenes.h"

// Single frames in motion against the path tracer at the same moment.
namespace cistern::test {
namespace {

Settings film_settings(Method method) {
  Settings settings = small_settings(method, 32);
  settings.samples = 1;
  settings.warmup = 3;
  settings.neighbours = 2;
  settings.radius = 4;
  settings.bounces = 5;
  return settings;
}

Verdict verify_in_motion(const Scene& scene, DeviceKind device, const Settings& settings) {
  VerifyOptions options = options_within(0.02);
  options.frames = Frames{1, 2, 4};
  Renderer renderer(scene, device);
  return verify(renderer, settings, options);
}

struct Motion {
  const char* name;
  Scene (*scene)();
};

void PrintTo(const Motion& motion, std::ostream* out) { *out << motion.name; }

class InMotion : public testing::TestWithParam<std::tuple<DeviceKind, Method, Motion>> {
 protected:
  void SetUp() override { require(std::get<DeviceKind>(GetParam())); }
};

TEST_P(InMotion, EachFrameIsUnbiased) {
  const auto& [device, method, motion] = GetParam();
  const Verdict verdict = verify_in_motion(motion.scene(), device, film_settings(method));
  EXPECT_EQ(verdict.outcome, Outcome::kUnbiased) << verdict.image.estimate << " ± " << verdict.image.margin;
}

std::string name_of_instance(const testing::TestParamInfo<InMotion::ParamType>& instance) {
  const auto& [device, method, motion] = instance.param;
  return name_of(device) + name_of(method) + motion.name;
}

INSTANTIATE_TEST_SUITE_P(Showroom, InMotion,
                         testing::Combine(testing::ValuesIn(kDevices),
                                          testing::Values(Method::kDi, Method::kGi, Method::kPt),
                                          testing::Values(Motion{"Lights", showroom_with_moving_lights},
                                                          Motion{"Occluders", showroom_with_moving_occluders},
                                                          Motion{"SkinnedEmitter", showroom_with_a_skinned_emitter},
                                                          Motion{"Camera", showroom_with_a_moving_camera},
                                                          Motion{"Materials", showroom_with_changing_materials},
                                                          Motion{"Switches", showroom_with_switched_lights})),
                         name_of_instance);

TEST_P(OnDevice, OtherModesAreUnbiasedInMotion) {
  const auto expect_unbiased = [](const char* name, Method method, void (*change)(Settings&)) {
    Settings settings = film_settings(method);
    change(settings);
    EXPECT_EQ(verify_in_motion(showroom_with_a_skinned_emitter(), GetParam(), settings).outcome, Outcome::kUnbiased)
        << name;
  };
  expect_unbiased("one shadow ray", Method::kDi, [](Settings& settings) { settings.visibility = Visibility::kShade; });
  expect_unbiased("history before", Method::kPt,
                  [](Settings& settings) { settings.history = History::kBeforeSpatial; });
  expect_unbiased("two samples", Method::kPt, [](Settings& settings) { settings.samples = 2; });
  expect_unbiased("support", Method::kDi, [](Settings& settings) {
    settings.mis = Mis::kSupport;
    settings.rounds = 0;
  });
}

TEST_P(OnDevice, VerifyFailsWithoutLastFramesWorld) {
  for (const Method method : {Method::kDi, Method::kGi, Method::kPt}) {
    Settings settings = film_settings(method);
    settings.last_world = false;
    EXPECT_EQ(verify_in_motion(showroom_with_moving_occluders(), GetParam(), settings).outcome, Outcome::kBiased)
        << name_of(method);
  }
}

}  // namespace
}  // namespace cistern::test
