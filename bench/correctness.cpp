#include <algorithm>

#include "bench/tables.h"
#include "cistern/io.h"
#include "cistern/verify.h"
#include "render/images.h"

namespace cistern::bench {
namespace {

Row verdict_cells(const Verdict& verdict) {
  const auto worst =
      std::ranges::max(verdict.tiles, {}, [](const Difference& tile) { return std::abs(tile.estimate) + tile.margin; });
  const auto cell = [](const Difference& difference) {
    return fmt::format("{} ± {:.2f}", percent(difference.estimate), 100 * difference.margin);
  };
  return {cell(verdict.image), cell(worst), std::to_string(verdict.runs),
          std::array{"unbiased", "biased", "undecided"}.at(size_t(verdict.outcome))};
}

void verify_row(Lab& lab, const std::string& scene, const std::string& arguments) {
  const auto settings = lab.settings("--size 640x360 --samples 32 " + arguments);
  Row row = verdict_cells(verify(lab.renderer(scene), settings, {.seconds = 12 * lab.options().seconds}));
  row.insert(row.begin(), {scene, "`" + arguments + "`"});
  print_row(row);
}

}  // namespace

void accuracy_table(Lab& lab) {
  constexpr std::uint32_t kScale = 4;  // a GPU needs more pixels than the references have
  const std::vector<std::pair<std::string, int>> runs = {
      {"reference", 1}, {"di", 1}, {"reference", 10}, {"gi", 10}, {"pt", 10}};
  Row head = {"scene"};
  for (const auto& [method, bounces] : runs) head.push_back(fmt::format("`{}`, {}", method, bounces));
  print_head(head);
  for (const std::string& scene : lab.scene_names()) {
    if (!exists(lab.file_of(scene).parent_path() / "reference.exr")) continue;
    Row row = {scene};
    for (const auto& [method, bounces] : runs) {
      const Image truth =
          load_image(lab.file_of(scene).parent_path() / (bounces == 1 ? "reference-direct.exr" : "reference.exr"));
      const auto settings =
          lab.settings(fmt::format("--fallback off --method {} --bounces {} --size {}x{} --time-limit {}", method,
                                   bounces, kScale * truth.width, kScale * truth.height, lab.options().seconds / 2));
      const Errors errors = compare(block_means(lab.renderer(lab.exact(scene)).render(settings).image, kScale), truth);
      row.push_back(fmt::format("{}, {:.2f}%", percent(errors.mean), 100 * errors.median_tile));
    }
    print_row(row);
  }
}

void agreement_table(Lab& lab) {
  LabOptions on_cpu = lab.options();
  on_cpu.device = DeviceKind::kCpu;
  Lab cpu(on_cpu);
  print_head({"scene", "`reference`", "`di`", "`pt`"});
  for (const std::string& scene : lab.scene_names()) {
    Row row = {scene};
    for (const char* method : {"reference", "di", "pt"}) {
      const auto settings =
          lab.settings(fmt::format("--fallback off --method {} --size 256x144 --bounces 10 --samples 64", method));
      const Errors errors =
          compare(lab.renderer(scene).render(settings).image, cpu.renderer(scene).render(settings).image);
      row.push_back(fmt::format("{}, {:.2f}%", percent(errors.mean), 100 * errors.median_tile));
    }
    print_row(row);
  }
}

void convergence_table(Lab& lab) {
  const std::array kSamples = {8, 32, 128, 512};
  Row head = {"scene"};
  for (const int samples : kSamples) head.push_back(fmt::format("{} frames", samples));
  print_head(head);
  for (const std::string& scene : lab.scene_names()) {
    std::vector<std::array<Image, 2>> pairs;
    for (const int samples : kSamples) {
      const auto still = [&](int seed) {
        return lab.renderer(scene)
            .render(lab.settings(
                fmt::format("--fallback off --size 640x360 --bounces 10 --samples {} --seed {}", samples, seed)))
            .image;
      };
      pairs.push_back({still(2 * samples), still(2 * samples + 1)});
    }
    Row row = {scene};
    for (const auto& [first, second] : pairs)
      row.push_back(fmt::format("{:.4f}", noise_between(first, second, pairs.back()[0])));
    print_row(row);
  }
}

void verify_table(Lab& lab) {
  print_head({"scene", "options", "image", "worst sixteenth", "runs", "verdict"});
  for (const std::string& scene : lab.scene_names()) {
    // veach-bidir is square: a wide image would leave eight of its sixteenths with only a dim sliver each.
    const char* size = scene == "veach-bidir" ? " --size 600x600 --samples 64" : "";
    for (const char* method : {"gi", "pt"}) verify_row(lab, scene, fmt::format("--method {}{}", method, size));
  }
  if (!lab.has("night-city")) return;
  for (const char* method : {"di", "di --visibility shade", "pt"})
    verify_row(lab, "night-city", fmt::format("--warmup 4 --method {}", method));
}

void bias_table(Lab& lab) {
  if (!lab.has("kitchen")) return;
  print_head({"scene", "options", "image", "worst sixteenth", "runs", "verdict"});
  for (const char* method : {"di", "pt"}) {
    for (const char* option : {"--mis geometric", "--mis biased", "--duplication-map on"}) {
      verify_row(lab, "kitchen", fmt::format("--size 240x135 --warmup 8 --samples 4 --method {} {}", method, option));
    }
  }
}

}  // namespace cistern::bench
