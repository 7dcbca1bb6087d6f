#include "cistern/verify.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "cistern/error.h"
#include "kernel/math/random.h"
#include "render/images.h"
#include "render/stage.h"

namespace cistern {
namespace {

constexpr size_t kTilesAcross = 4;
constexpr size_t kTiles = kTilesAcross * kTilesAcross;
/// Fewer runs say too little about their own spread.
constexpr std::uint32_t kLeastRuns = 16;
/// In standard errors. To pass, all regions must, so each can have a plain 99% interval. One region is enough to fail,
/// and they are looked at after every run, so that takes far more.
constexpr double kPassLevel = 2.576;
constexpr double kFailLevel = 4.5;
/// A region darker than this share of the image's mean is judged as if it were that bright.
constexpr double kDarkest = 0.01;
constexpr std::uint32_t kMostFrames = 10'000;

/// The mean of each tile, and last that of the image.
std::array<double, kTiles + 1> region_means(const Image& image) {
  std::array<double, kTiles + 1> sums = {};
  std::array<double, kTiles + 1> counts = {};
  for (size_t y = 0; y < image.height; ++y) {
    for (size_t x = 0; x < image.width; ++x) {
      for (const size_t region :
           {y * kTilesAcross / image.height * kTilesAcross + x * kTilesAcross / image.width, kTiles}) {
        sums[region] += grey(image.pixels[y * image.width + x]);
        counts[region] += 1;
      }
    }
  }
  for (size_t region = 0; region <= kTiles; ++region) sums[region] /= std::max(counts[region], 1.0);
  return sums;
}

/// Student's quantile from the normal one, by the first terms of the Cornish-Fisher series.
double student(double z, double freedom) {
  return z + (std::pow(z, 3) + z) / (4 * freedom) +
         (5 * std::pow(z, 5) + 16 * std::pow(z, 3) + 3 * z) / (96 * freedom * freedom);
}

/// One region over all runs.
class Tally {
 public:
  void add(double method, double reference) {
    runs_ += 1;
    truth_ += (reference - truth_) / runs_;
    const double surprise = method - reference - difference_;
    difference_ += surprise / runs_;
    squares_ += surprise * (method - reference - difference_);
  }

  double truth() const { return truth_; }

  Difference judge(double darkest, double tolerance) const {
    const double scale = std::max({truth_, darkest, 1e-30});
    const double freedom = std::max(runs_ - 1, 1.0);
    const double error = std::sqrt(squares_ / freedom / runs_) / scale;
    Difference result = {difference_ / scale, runs_ > 1 ? student(kPassLevel, freedom) * error : HUGE_VAL};
    if (runs_ < kLeastRuns) return result;
    const double size = std::abs(result.estimate);
    if (size + result.margin <= tolerance) result.outcome = Outcome::kUnbiased;
    if (size - student(kFailLevel, freedom) * error > tolerance || !std::isfinite(size))
      result.outcome = Outcome::kBiased;
    return result;
  }

 private:
  double runs_ = 0;
  double truth_ = 0;
  double difference_ = 0;
  double squares_ = 0;
};

using Tallies = std::array<Tally, kTiles + 1>;

Verdict judge(const Tallies& tallies, const VerifyOptions& options) {
  Verdict verdict;
  verdict.image = tallies[kTiles].judge(0, options.image_tolerance);
  verdict.outcome = verdict.image.outcome;
  for (size_t tile = 0; tile < kTiles; ++tile) {
    verdict.tiles[tile] = tallies[tile].judge(kDarkest * tallies[kTiles].truth(), options.tile_tolerance);
    const Outcome outcome = verdict.tiles[tile].outcome;
    if (outcome != Outcome::kUnbiased && verdict.outcome != Outcome::kBiased) verdict.outcome = outcome;
  }
  return verdict;
}

/// Of the frame that does worst: by its outcome, and then by how far its intervals reach.
Verdict judge(const std::vector<Tallies>& frames, const VerifyOptions& options) {
  const auto badness = [&](const Verdict& verdict) {
    double reach = (std::abs(verdict.image.estimate) + verdict.image.margin) / options.image_tolerance;
    for (const Difference& tile : verdict.tiles)
      reach = std::max(reach, (std::abs(tile.estimate) + tile.margin) / options.tile_tolerance);
    return std::tuple(verdict.outcome == Outcome::kBiased, verdict.outcome == Outcome::kUndecided, reach);
  };
  Verdict worst;
  for (std::uint32_t i = 0; i < frames.size(); ++i) {
    Verdict verdict = judge(frames[i], options);
    if (options.frames) verdict.frame = options.frames->first + i;
    if (i == 0 || badness(verdict) > badness(worst)) worst = verdict;
  }
  return worst;
}

/// The reference in grey, tinted in full where the two differ by a tenth. Both images are sums over runs and frames.
Image picture_of(const Image& method, const Image& reference) {
  const double mean = std::max(mean_grey(reference), 1e-30);
  Image picture = reference;
  for (size_t i = 0; i < picture.pixels.size(); ++i) {
    const double truth = grey(reference.pixels[i]);
    const double excess = std::clamp(10 * (grey(method.pixels[i]) - truth) / (truth + kDarkest * mean), -1.0, 1.0);
    const double plain = (0.1 + 0.4 * truth / (truth + mean)) * (1 - std::abs(excess));
    picture.pixels[i] = {float(plain + std::max(excess, 0.0)), float(plain), float(plain + std::max(-excess, 0.0))};
  }
  return picture;
}

void add_to(Image& sum, const Image& image) {
  sum.width = image.width;
  sum.height = image.height;
  sum.pixels.resize(image.pixels.size());
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    for (size_t c = 0; c < 3; ++c) sum.pixels[i][c] += image.pixels[i][c];
  }
}

Verdict run_trials(Stage& stage, const Settings& settings, const VerifyOptions& options, const Progress& progress) {
  Settings run = settings;
  run.fallback = false;
  run.time_limit.reset();
  // The yardstick traces the method's own candidates, so that their noise, fireflies above all, cancels. Runs stay
  // independent of each other. The path tracer's own options are tested against its defaults.
  Settings plain = run;
  if (run.method == Method::kReference) {
    plain.lights = Settings().lights;
    plain.candidates.reset();
    plain.roulette.reset();
  }

  const Frames frames = options.frames.value_or(Frames());
  if (options.frames) check_settings(settings, frames);
  if (frames.last - frames.first >= kMostFrames)
    throw Error(fmt::format("verify takes at most {} frames", kMostFrames));
  std::vector<Tallies> tallies(frames.last - frames.first + 1);
  std::vector<std::array<double, kTiles + 1>> method_means(tallies.size());
  Image method_sum;
  Image reference_sum;
  const auto take_method = [&](std::uint32_t number, Image image) {
    for (Rgb& pixel : image.pixels) {
      for (float& channel : pixel) channel *= float(1 + options.planted_error);
    }
    method_means[number - frames.first] = region_means(image);
    add_to(method_sum, image);
  };
  const auto take_reference = [&](std::uint32_t number, const Image& image) {
    const auto means = region_means(image);
    for (size_t region = 0; region <= kTiles; ++region)
      tallies[number - frames.first][region].add(method_means[number - frames.first][region], means[region]);
    add_to(reference_sum, image);
  };

  Verdict verdict;
  std::uint32_t runs = 0;
  const auto start = std::chrono::steady_clock::now();
  double done = 0;
  const Progress pulse = [&](double /*of the run*/) { progress(done); };
  while (verdict.outcome == Outcome::kUndecided && done < 1) {
    plain.seed = run.seed = kernel::hash(settings.seed, runs++);
    stage.shoot(run, options.frames, false, take_method, pulse);
    stage.shoot(plain, options.frames, true, take_reference, pulse);
    verdict = judge(tallies, options);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    done = std::min(std::max(spent.count() / options.seconds, double(runs) / options.most_runs), 1.0);
    progress(done);
  }
  verdict.runs = runs;
  verdict.picture = picture_of(method_sum, reference_sum);
  return verdict;
}

}  // namespace

Verdict verify(Renderer& renderer, const Settings& settings, const VerifyOptions& options, const Progress& progress) {
  if (!(options.image_tolerance > 0 && options.tile_tolerance > 0 && options.seconds > 0 && options.most_runs > 0))
    throw Error("verify's tolerances, seconds and runs must be above 0");
  if (!std::isfinite(options.planted_error)) throw Error("verify's planted error must be finite");
  const auto stage = Stage::of(renderer);
  return stage->use([&] { return run_trials(*stage, settings, options, stage->watching(progress)); });
}

}  // namespace cistern
