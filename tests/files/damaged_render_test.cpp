#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ctime>
#include <nlohmann/json.hpp>
#include <random>

#include "cistern/error.h"
#include "cistern/renderer.h"
#include "files/rich_scene.h"

// Whatever a file holds, it ends in a finite image under every method or in a clean refusal, soon and in little memory.
namespace cistern::test {
namespace {

using Json = nlohmann::json;

constexpr int kTrials = 1000;
constexpr double kMostSeconds = 10;  // of processor time, for one file
constexpr long kMostKilobytes = 1'000'000;

template <typename Values>
bool all_finite(const Values& values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

bool is_finite(const Layers& pixel) {
  return all_finite(pixel.albedo) && all_finite(pixel.normal) && std::isfinite(pixel.depth) &&
         all_finite(pixel.position) && all_finite(pixel.motion);
}

class DamagedRender : public testing::Test {
 protected:
  /// Runs `damage`, which returns a file's bytes, for each trial.
  void expect_survival(const std::function<std::string()>& damage) {
    int rendered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      changes = "trial " + std::to_string(trial);
      file.set("", sound.dump());
      const std::filesystem::path path = file.folder.write("scene.glb", damage());
      SCOPED_TRACE(changes);
      const std::clock_t start = std::clock();
      rendered += int(renders(path, trial));
      EXPECT_LT(double(std::clock() - start) / CLOCKS_PER_SEC, kMostSeconds);
    }
    EXPECT_GT(rendered, kTrials / 10) << "so many were refused that the renderer was hardly tested";
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    EXPECT_LT(usage.ru_maxrss, kMostKilobytes);
  }

  template <typename Items>
  auto pick(const Items& items) {
    return items[random() % items.size()];
  }

  /// From the edges of single precision, or of any size in between.
  float extreme() {
    constexpr std::array kEdges = {0.0F, 1e-45F,    1.2e-38F,      1e-20F, 1e-7F,
                                   1.0F, 3.141592F, 2147483648.0F, 1e19F,  3.4e38F};
    const float size = random() % 2 == 0 ? pick(kEdges) : std::pow(10.0F, float(random() % 49) - 24);
    return random() % 4 == 0 ? -size : size;
  }

  /// The pointers of the numbers that describe the scene, as against those that hold the file together.
  [[nodiscard]] std::vector<std::string> quantities() const {
    std::vector<std::string> pointers = file.leaves();
    std::erase_if(pointers, [&](const std::string& pointer) {
      const auto has = [&](const char* part) { return pointer.contains(part); };
      constexpr std::array kStructure = {"/accessors", "/buffer", "/children", "/mesh", "/scene", "/index", "/source"};
      return !sound[Json::json_pointer(pointer)].is_number() || std::ranges::any_of(kStructure, has) ||
             pointer.ends_with("/light") || pointer.ends_with("/camera");
    });
    return pointers;
  }

  void change(const std::string& pointer, const Json& value) {
    file.set(pointer, value.dump());
    changes += ", " + pointer + " = " + value.dump();
  }

  GltfFile file;
  const std::size_t vertex_bytes = use_rich_scene(file);
  const Json sound = Json::parse(file.json());
  std::string changes;
  std::mt19937 random{unsigned(GTEST_FLAG_GET(random_seed))};  // zero, unless --gtest_random_seed asks for other damage

 private:
  /// Whether the file was accepted. The bits of `variety` choose among ways to view it.
  bool renders(const std::filesystem::path& path, int variety) {
    Scene scene;
    try {
      scene = load_scene(path);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::AllOf(HasSubstr(path.string()), testing::Not(HasSubstr("enough memory"))));
      return false;
    }
    if ((variety & 1) != 0) scene.environment = Image{2, 1, {{1, 1, 1}, {0, 0.5F, 2}}};
    if ((variety & 6) == 2) std::ranges::reverse(scene.cameras);
    if ((variety & 6) == 4) scene.cameras.clear();
    Renderer renderer(scene, DeviceKind::kCpu);

    Settings settings;
    settings.width = 12;
    settings.height = 8;
    settings.samples = 2;
    settings.warmup = (variety & 8) != 0 ? 1 : 0;
    settings.transparent = settings.layers = (variety & 16) != 0;
    for (const Method method : {Method::kPt, Method::kGi, Method::kDi, Method::kReference}) {
      settings.method = method;
      const Image image = renderer.render(settings).image;
      EXPECT_TRUE(std::ranges::all_of(image.pixels, all_finite<Rgb>)) << "method " << int(method);
      EXPECT_TRUE(all_finite(image.alpha) && std::ranges::all_of(image.layers, is_finite)) << "method " << int(method);
    }
    return true;
  }
};

TEST_F(DamagedRender, ExtremeNumbers) {
  const std::vector<std::string> pointers = quantities();
  expect_survival([&] {
    for (auto edits = 1 + random() % 4; edits > 0; --edits) {
      const std::string pointer = pick(pointers);
      change(pointer, extreme());
    }
    return file.glb();
  });
}

TEST_F(DamagedRender, ExtremeScalesAndBrightness) {
  constexpr std::array kBrightness = {"/materials/3/extensions/KHR_materials_emissive_strength/emissiveStrength",
                                      "/extensions/KHR_lights_punctual/lights/0/intensity",
                                      "/extensions/KHR_lights_punctual/lights/1/intensity",
                                      "/extensions/KHR_lights_punctual/lights/2/intensity"};
  expect_survival([&] {
    const std::size_t nodes = sound.at("nodes").size();
    const std::size_t node = random() % 2 == 0 ? nodes - 1 : random() % nodes;  // the last is the root
    change("/nodes/" + std::to_string(node) + "/scale", std::vector<float>(3, extreme()));
    const std::string brightness = pick(kBrightness);
    change(brightness, extreme());
    return file.glb();
  });
}

TEST_F(DamagedRender, ExtremeVertices) {
  expect_survival([&] {
    std::string bytes = file.glb();
    for (auto edits = 1 + random() % 4; edits > 0; --edits) {
      const float value = extreme();
      const std::size_t offset = random() % vertex_bytes / sizeof(value) * sizeof(value);
      std::memcpy(&bytes[bytes.size() - file.buffer().size() + offset], &value, sizeof(value));
      changes += ", the float at byte " + std::to_string(offset) + " = " + Json(value).dump();
    }
    return bytes;
  });
}

TEST_F(DamagedRender, Bytes) {
  expect_survival([&] {
    std::string bytes = file.glb();
    const std::size_t reach = random() % 2 == 0 ? bytes.size() : file.buffer().size();
    for (auto edits = 1 + random() % 4; edits > 0; --edits) {
      const std::size_t offset = bytes.size() - 1 - random() % reach;
      bytes[offset] = char(random());
    }
    return bytes;
  });
}

}  // namespace
}  // namespace cistern::test
