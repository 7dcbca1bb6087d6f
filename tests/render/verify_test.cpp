#include "cistern/verify.h"

#include "render/devices.h"

namespace cistern::test {
namespace {

/// With history and neighbours, whatever the defaults are.
Settings reuse_settings(Method method) {
  Settings settings = small_settings(method, 32);
  settings.temporal = true;
  settings.warmup = 2;
  settings.samples = 4;
  settings.neighbours = 2;
  settings.rounds = 1;
  settings.radius = 4;
  settings.bounces = 6;
  return settings;
}

struct Variant {
  Method method;
  const char* name;
  void (*change)(Settings& settings);
};

void PrintTo(const Variant& variant, std::ostream* out) { *out << name_of(variant.method) << variant.name; }

std::vector<Variant> variants() {
  std::vector<Variant> all;
  const auto add = [&](std::initializer_list<Method> methods, const char* name, void (*change)(Settings&)) {
    for (const Method method : methods) all.push_back({method, name, change});
  };
  using enum Method;
  add({kDi, kGi, kPt}, "Paired", [](Settings& settings) { settings.pairing = true; });
  add({kDi, kGi, kPt}, "Unpaired", [](Settings& settings) { settings.pairing = false; });
  add({kPt}, "SpreadRounds", [](Settings& settings) {
    settings.rounds = 3;
    settings.spread = 3;
    settings.radius = 2;
  });
  add({kDi, kGi, kPt}, "Balance", [](Settings& settings) { settings.mis = Mis::kBalance; });
  add({kDi, kGi, kPt}, "Support", [](Settings& settings) {
    // It ignores how well an input samples a path, so its outliers grow with each merge and with distance.
    settings.mis = Mis::kSupport;
    settings.width = settings.height = 96;
    settings.radius = 2;
    settings.neighbours = 1;
    settings.warmup = 1;
    settings.samples = 1;
  });
  add({kPt}, "Hybrid2022", [](Settings& settings) { settings.shift = ShiftMap::kHybrid2022; });
  add({kPt}, "Reconnect", [](Settings& settings) { settings.shift = ShiftMap::kReconnect; });
  add({kPt}, "Replay", [](Settings& settings) { settings.shift = ShiftMap::kReplay; });
  add({kPt}, "WinnerAlone", [](Settings& settings) { settings.rgb_weights = settings.compaction = false; });
  add({kDi, kPt}, "UniformLights", [](Settings& settings) { settings.lights = LightProposal::kUniform; });
  add({kReference}, "OtherSampling", [](Settings& settings) {
    settings.lights = LightProposal::kUniform;
    settings.candidates = 9;
    settings.roulette = 2;
  });
  add({kDi}, "TreeLights", [](Settings& settings) { settings.lights = LightProposal::kTree; });
  add({kDi}, "PowerLights", [](Settings& settings) {
    settings.lights = LightProposal::kPower;
    settings.width = settings.height = 128;  // a frame's tiles cost as much as this many pixels
    settings.warmup = 1;
    settings.samples = 1;
    settings.candidates = 4;
  });
  add({kDi, kGi}, "PhongTarget", [](Settings& settings) { settings.target = TargetFunction::kPhong; });
  add({kDi}, "CosineTarget", [](Settings& settings) { settings.target = TargetFunction::kCosine; });
  add({kDi, kGi}, "RadianceTarget", [](Settings& settings) { settings.target = TargetFunction::kRadiance; });
  add({kDi}, "ShadowsInReuse", [](Settings& settings) { settings.visibility = Visibility::kReuse; });
  add({kDi, kGi}, "ShadowsInShading", [](Settings& settings) { settings.visibility = Visibility::kShade; });
  add({kDi}, "RaysForGlossAlone", [](Settings& settings) { settings.bsdf_rays = 0.45F; });
  return all;
}

class Showroom : public testing::TestWithParam<std::tuple<DeviceKind, Variant>> {
 protected:
  void SetUp() override { require(std::get<DeviceKind>(GetParam())); }
};

TEST_P(Showroom, IsUnbiased) {
  const auto& [device, variant] = GetParam();
  Settings settings = reuse_settings(variant.method);
  variant.change(settings);
  Renderer renderer(showroom(), device);
  // As fine as about a second of runs can decide.
  const Verdict verdict = verify(renderer, settings, options_within(settings.mis == Mis::kSupport ? 0.04 : 0.02));
  EXPECT_EQ(verdict.outcome, Outcome::kUnbiased)
      << verdict.image.estimate << " ± " << verdict.image.margin << " after " << verdict.runs << " runs";
}

std::string name_of_instance(const testing::TestParamInfo<Showroom::ParamType>& instance) {
  const auto& [device, variant] = instance.param;
  return name_of(device) + testing::PrintToString(variant);
}

INSTANTIATE_TEST_SUITE_P(Variants, Showroom,
                         testing::Combine(testing::ValuesIn(kDevices), testing::ValuesIn(variants())),
                         name_of_instance);

TEST_P(OnDevice, EachMethodIsUnbiasedWithTheExtraLobesAndALens) {
  Renderer renderer(layered_showroom(), GetParam());
  for (const Method method : {Method::kDi, Method::kGi, Method::kPt}) {
    Settings settings = reuse_settings(method);
    settings.view.aperture = 0.3F;
    EXPECT_EQ(verify(renderer, settings, options_within(0.02)).outcome, Outcome::kUnbiased) << name_of(method);
  }
}

/// Two suns over a grating that the camera cannot see, so that neighbours often differ in what lights them.
Scene striped_shadows() {
  Scene scene;
  shapes::add(scene, ground(4), matte(kWhite));
  Material grating = matte(kBlack);
  grating.alpha_mode = AlphaMode::kMask;
  grating.base_colour_texture = add_stripes(scene, {{0, 0, 0, 255}, {0, 0, 0, 0}});
  grating.base_colour_texture->uv_map[0][0] = 16;
  shapes::add(scene, ground(4), grating, {shapes::placement({0, 1, 0})});
  for (const float lean : {0.0F, 0.25F}) {
    scene.lights.push_back({LightType::kDirectional, shapes::looking_at({lean, 1, 0}, {0, 0, 0})});
  }
  scene.cameras.push_back(orthographic_camera({0, 0.5F, 0}, {0, 0, 0}, 1));
  return scene;
}

TEST_P(OnDevice, VerifyFailsTheBiasedMode) {
  Renderer renderer(striped_shadows(), GetParam());
  Settings settings = reuse_settings(Method::kDi);
  settings.visibility = Visibility::kReuse;
  EXPECT_EQ(verify(renderer, settings, options_within(0.01)).outcome, Outcome::kUnbiased);
  settings.mis = Mis::kBiased;
  const Verdict verdict = verify(renderer, settings, options_within(0.01));
  EXPECT_EQ(verdict.outcome, Outcome::kBiased);
  EXPECT_LT(verdict.image.estimate, 0) << "it darkens the edges of shadows";
}

TEST_P(OnDevice, VerifyFailsAPlantedErrorOfOnePerCent) {
  Scene scene = striped_shadows();
  scene.instances.pop_back();
  Renderer renderer(scene, GetParam());
  VerifyOptions options = options_within(0.002);
  EXPECT_EQ(verify(renderer, reuse_settings(Method::kPt), options).outcome, Outcome::kUnbiased);
  for (const double error : {0.01, -0.01}) {
    options.planted_error = error;
    const Verdict verdict = verify(renderer, reuse_settings(Method::kPt), options);
    EXPECT_EQ(verdict.outcome, Outcome::kBiased);
    EXPECT_NEAR(verdict.image.estimate, error, 2 * verdict.image.margin + 1e-5) << "twice 99% is five standard errors";
  }
}

TEST_P(OnDevice, VerifyIsUndecidedWithTooFewRuns) {
  Renderer renderer(showroom(), GetParam());
  VerifyOptions options = options_within(1e-5);
  options.most_runs = 20;
  const Verdict verdict = verify(renderer, small_settings(Method::kPt), options);
  EXPECT_EQ(verdict.outcome, Outcome::kUndecided);
  EXPECT_EQ(verdict.runs, 20);
}

}  // namespace
}  // namespace cistern::test
