#include <algorithm>
#include <cmath>
#include <fstream>

#include "bench/tables.h"

namespace cistern::bench {
namespace {

const std::string kRealTime = "--samples 1 --warmup 32 ";
const std::string kDirect = "--method di --bounces 1 ";
const std::string kTenBounces = "--bounces 10 ";

struct Point {
  double samples;
  double error;
};

/// Where the line through two points, on logarithmic axes, reaches `error`.
double samples_for(double error, Point a, Point b) {
  return a.samples * std::pow(b.samples / a.samples, std::log(error / a.error) / std::log(b.error / a.error));
}

/// The path tracer's error at 1, 4, 16... samples, measured as far as it is needed.
class Ladder {
 public:
  Ladder(Lab& lab, std::string scene, std::string arguments)
      : lab_(lab), scene_(std::move(scene)), arguments_(std::move(arguments)) {}

  /// How many samples it needs for an error.
  std::string worth(double error) {
    constexpr size_t kRungs = 6;
    for (size_t i = 0; i < kRungs; ++i) {
      if (i == rungs_.size()) {
        const int samples = 1 << 2 * i;
        const auto plain = fmt::format("{} --method reference --samples {}", arguments_, samples);
        rungs_.push_back({double(samples), lab_.measure(scene_, plain, 1).errors.mape});
      }
      if (rungs_[i].error <= error)
        return i == 0 ? "1 or less" : fmt::format("{:.0f}", samples_for(error, rungs_[i - 1], rungs_[i]));
    }
    return fmt::format("over {}", rungs_.back().samples);
  }

 private:
  Lab& lab_;
  std::string scene_;
  std::string arguments_;
  std::vector<Point> rungs_;
};

/// One row for each variant of the settings, and one column of time and error for each scene.
void variants_table(Lab& lab, const std::vector<std::string>& scenes, const std::string& base,
                    const std::vector<std::string>& variants) {
  Row head = lab.scene_names(scenes);
  head.insert(head.begin(), "options");
  print_head(head);
  for (const std::string& variant : variants) {
    Row row = {variant.empty() ? "default" : "`" + variant + "`"};
    for (size_t i = 1; i < head.size(); ++i) {
      const auto [stats, errors] = lab.measure(head[i], base + variant, 1);
      row.push_back(fmt::format("{:.2f} ms, {:.3f}, {:.3f}", stats.frame_ms, errors.mape, errors.colour));
    }
    print_row(row);
  }
}

}  // namespace

void frames_table(Lab& lab) {
  print_head({"scene", "options", "frame, ms", "scene, MB", "bytes a pixel", "passes, ms"});
  const auto size = lab.settings("");
  for (const std::string& scene : lab.scene_names({"veach-ajar", "kitchen", "night-city"})) {
    for (const char* method : {"di", "di --visibility shade", "gi", "pt", "reference"}) {
      const Stats stats = lab.time(scene, fmt::format("--bounces 10 --warmup 32 --samples 32 --method {}", method));
      const double bytes = (stats.peak_memory_mb - stats.scene_memory_mb) * 1e6 / size.width / size.height;
      print_row({scene, fmt::format("`{}`", method), fmt::format("{:.2f}", stats.frame_ms),
                 fmt::format("{:.0f}", stats.scene_memory_mb), fmt::format("{:.0f}", bytes), pass_times(stats)});
    }
  }
}

void worth_table(Lab& lab) {
  print_head({"scene", "method", "frame, ms", "MAPE", "worth in our samples", "with uniform lights"});
  for (const std::string& name : lab.scene_names()) {
    const std::string scene = lab.exact(name);
    Ladder direct(lab, scene, kDirect);
    Ladder uniform(lab, scene, kDirect + "--lights uniform");
    Ladder full(lab, scene, kTenBounces);
    for (const std::string method : {"di", "gi", "pt"}) {
      const std::string base = method == "di" ? kDirect : fmt::format("{}--method {} ", kTenBounces, method);
      const Measurement frame = lab.measure(scene, base + kRealTime, 2);
      const double error = frame.errors.mape;
      print_row({name, method, fmt::format("{:.2f}", frame.stats.frame_ms), fmt::format("{:.3f}", error),
                 (method == "di" ? direct : full).worth(error), method == "di" ? uniform.worth(error) : ""});
    }
  }
}

void steps_table(Lab& lab) {
  variants_table(lab, {"veach-ajar", "kitchen", "night-city"}, kTenBounces + kRealTime,
                 {"", "--roulette 0", "--compaction off", "--pairing off", "--shift hybrid2022", "--shift reconnect",
                  "--shift replay", "--rgb-weights off", "--duplication-map on", "--history before",
                  "--indirect-rate 1", "--radius 30"});
}

void choices_table(Lab& lab) {
  variants_table(lab, {"veach-mis", "kitchen", "night-city"}, kDirect + kRealTime,
                 {"", "--lights power", "--lights uniform", "--target-function cosine", "--visibility shade",
                  "--history before", "--mis balance", "--mis support"});
}

void trials_table(Lab& lab, const std::filesystem::path& trials) {
  print_head({"scene", "options", "frame, ms", "samples", "MAPE", "by channel", "relMSE", "passes, ms"});
  std::ifstream lines(trials);
  for (std::string scene, arguments; lines >> scene && std::getline(lines, arguments);) {
    const auto [stats, errors] = lab.measure(scene, arguments, 1);
    print_row({scene, arguments, fmt::format("{:.2f}", stats.frame_ms), std::to_string(stats.samples),
               fmt::format("{:.4f}", errors.mape), fmt::format("{:.4f}", errors.colour),
               fmt::format("{:.4f}", errors.relmse), pass_times(stats)});
  }
}

}  // namespace cistern::bench
