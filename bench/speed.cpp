#include <algorithm>
#include <cmath>
#include <fstream>

#include "bench/tables.h"

namespace cistern::bench {
namespace {

const std::string kRealTime = "--samples 1 --warmup 32 ";
const std::string kDirect = "--method di --bounces 1 ";
const std::string kTenBounces = "--bounces 10 ";

std::string pass_times(const Stats& stats) {
  std::vector<std::string> passes;
  for (const PassTime& pass : stats.passes) passes.push_back(fmt::format("{} {:.2f}", pass.name, pass.milliseconds));
  return fmt::format("{}", fmt::join(passes, ", "));
}

struct Point {
  double samples;
  double error;
};

/// Where the line through two points, on logarithmic axes, reaches `error`.
double samples_for(double error, Point a, Point b) {
  return a.samples * std::pow(b.samples / a.samples, std::log(error / a.error) / std::log(b.error / a.error));
}

/// How many samples the path tracer needs for an error.
std::string worth(Lab& lab, const std::string& scene, const std::string& arguments, double error) {
  constexpr int kMost = 1024;
  Point before = {};
  for (int samples = 1; samples <= kMost; samples *= 4) {
    const auto plain = fmt::format("{} --method reference --samples {}", arguments, samples);
    const Point now = {double(samples), lab.measure(scene, plain, 1).errors.mape};
    if (now.error <= error) return samples == 1 ? "1 or less" : fmt::format("{:.0f}", samples_for(error, before, now));
    before = now;
  }
  return fmt::format("over {}", kMost);
}

/// The better of Mitsuba 3.9 and Cycles 5.3 in MAPE at 16 and 256 samples, and the milliseconds that Mitsuba takes for a
/// 1080p sample on an H100. docs/performance.md says how they were measured.
struct Peer {
  double error_16, error_256, milliseconds;
};
const std::map<std::pair<std::string, std::string>, Peer> kPeers = {
    {{"cornell-box", "di"}, {0.018, 0.0031, 0.98}}, {{"cornell-box", "pt"}, {0.089, 0.019, 6.3}},
    {{"veach-mis", "di"}, {0.21, 0.031, 3.0}},      {{"veach-mis", "pt"}, {0.22, 0.039, 9.3}},
    {{"veach-bidir", "pt"}, {0.43, 0.17, 8.7}},     {{"veach-ajar", "pt"}, {0.95, 0.32, 19.6}},
    {{"kitchen", "di"}, {0.13, 0.028, 3.5}},        {{"kitchen", "pt"}, {0.33, 0.11, 21.5}},
    {{"night-city", "di"}, {0.66, 0.18, 6.6}},      {{"night-city", "pt"}, {0.63, 0.17, 24.8}}};

std::string lead_over_peer(const std::string& scene, const std::string& method, const Measurement& ours) {
  const auto found = kPeers.find({scene, method == "gi" ? "pt" : method});
  if (found == kPeers.end()) return "";
  const Peer& peer = found->second;
  const double samples = samples_for(ours.errors.mape, {16, peer.error_16}, {256, peer.error_256});
  return fmt::format("{:.0f}×", samples * peer.milliseconds / ours.stats.frame_ms);
}

/// One row for each variant of the settings, and one column of time and error for each scene.
void variants_table(Lab& lab, const std::vector<std::string>& scenes, const std::string& base, const std::vector<std::string>& variants) {
  Row head = {"options"};
  std::ranges::copy_if(scenes, std::back_inserter(head), [&](const auto& scene) { return lab.has(scene); });
  print_head(head);
  for (const std::string& variant : variants) {
    Row row = {variant.empty() ? "default" : "`" + variant + "`"};
    for (size_t i = 1; i < head.size(); ++i) {
      const auto [stats, errors] = lab.measure(head[i], base + variant, 2);
      row.push_back(fmt::format("{:.2f} ms, {:.3f}, {:.3f}", stats.frame_ms, errors.mape, errors.colour));
    }
    print_row(row);
  }
}

}  // namespace

void frames_table(Lab& lab) {
  print_head({"scene", "options", "frame, ms", "scene, MB", "bytes a pixel", "passes, ms"});
  const auto size = lab.settings("");
  for (const char* scene : {"veach-ajar", "kitchen", "night-city"}) {
    if (!lab.has(scene)) continue;
    for (const char* method : {"di", "di --visibility shade", "gi", "pt", "reference"}) {
      const Stats stats = lab.time(scene, fmt::format("--bounces 10 --warmup 32 --samples 32 --method {}", method));
      const double bytes = (stats.peak_memory_mb - stats.scene_memory_mb) * 1e6 / size.width / size.height;
      print_row({scene, fmt::format("`{}`", method), fmt::format("{:.2f}", stats.frame_ms), fmt::format("{:.0f}", stats.scene_memory_mb),
                 fmt::format("{:.0f}", bytes), pass_times(stats)});
    }
  }
}

void worth_table(Lab& lab) {
  print_head({"scene", "method", "frame, ms", "MAPE", "worth in our samples", "with uniform lights", "sooner than the best peer"});
  for (const std::string& name : lab.scene_names()) {
    const std::string scene = lab.exact(name);
    for (const std::string method : {"di", "gi", "pt"}) {
      const std::string base = method == "di" ? kDirect : kTenBounces + "--method " + method + " ";
      const Measurement frame = lab.measure(scene, base + kRealTime, 3);
      const double error = frame.errors.mape;
      print_row({name, method, fmt::format("{:.2f}", frame.stats.frame_ms), fmt::format("{:.3f}", error), worth(lab, scene, base, error),
                 method == "di" ? worth(lab, scene, base + "--lights uniform", error) : "", lead_over_peer(name, method, frame)});
    }
  }
}

void stills_table(Lab& lab) {
  const std::vector<std::string> variants = {"--samples 16", "--samples 64", "--time-limit 0.5", "--time-limit 0.5 --temporal on",
                                             "--time-limit 0.5 --method gi", "--time-limit 0.5 --method reference"};
  Row head = {"scene"};
  for (const std::string& variant : variants) head.push_back("`" + variant + "`");
  print_head(head);
  for (const std::string& scene : lab.scene_names()) {
    Row row = {scene};
    for (const std::string& variant : variants) row.push_back(fmt::format("{:.4f}", lab.measure(lab.exact(scene), kTenBounces + variant, 1).errors.mape));
    print_row(row);
  }
}

void steps_table(Lab& lab) {
  variants_table(lab, {"veach-ajar", "kitchen", "night-city"}, kTenBounces + kRealTime,
                 {"", "--roulette 0", "--compaction off", "--pairing off", "--shift hybrid2022", "--shift reconnect", "--shift replay",
                  "--rgb-weights off", "--duplication-map on", "--history before", "--mis balance", "--mis support"});
}

void choices_table(Lab& lab) {
  variants_table(lab, {"veach-mis", "kitchen", "night-city"}, kDirect + kRealTime,
                 {"", "--lights power", "--lights uniform", "--target-function cosine", "--visibility shade", "--history before"});
}

void trials_table(Lab& lab, const std::filesystem::path& trials) {
  print_head({"scene", "options", "frame, ms", "samples", "MAPE", "relMSE", "passes, ms"});
  std::ifstream lines(trials);
  for (std::string scene, arguments; lines >> scene && std::getline(lines, arguments);) {
    const auto [stats, errors] = lab.measure(scene, arguments, 1);
    print_row({scene, arguments, fmt::format("{:.2f}", stats.frame_ms), std::to_string(stats.samples), fmt::format("{:.4f}", errors.mape),
               fmt::format("{:.4f}", errors.relmse), pass_times(stats)});
  }
}

}  // namespace cistern::bench
