#include "cistern/verify.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "kernel/math/random.h"
#include "render/images.h"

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

void judge(const std::array<Tally, kTiles + 1>& tallies, const VerifyOptions& options, Verdict& verdict) {
  verdict.image = tallies[kTiles].judge(0, options.image_tolerance);
  verdict.outcome = verdict.image.outcome;
  for (size_t tile = 0; tile < kTiles; ++tile) {
    verdict.tiles[tile] = tallies[tile].judge(kDarkest * tallies[kTiles].truth(), options.tile_tolerance);
    const Outcome outcome = verdict.tiles[tile].outcome;
    if (outcome != Outcome::kUnbiased && verdict.outcome != Outcome::kBiased) verdict.outcome = outcome;
  }
}

/// The reference in grey, tinted in full where the two differ by a tenth. Both images are sums over the runs.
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

}  // namespace

Verdict verify(Renderer& renderer, const Settings& settings, const VerifyOptions& options, const Progress& progress) {
  Settings run = settings;
  run.time_limit.reset();
  // The yardstick traces the method's own candidates, so that their noise, fireflies above all, cancels. Runs stay
  // independent of each other. The path tracer's own options are tested against its defaults.
  Settings plain = run;
  if (run.method == Method::kReference) {
    plain.lights = Settings().lights;
    plain.candidates.reset();
    plain.roulette.reset();
  }

  Verdict verdict;
  std::array<Tally, kTiles + 1> tallies;
  Image method_sum;
  Image reference_sum;
  const auto start = std::chrono::steady_clock::now();
  for (double done = 0; verdict.outcome == Outcome::kUndecided && done < 1;) {
    plain.seed = run.seed = kernel::hash(settings.seed, verdict.runs++);
    Image method = renderer.render(run).image;
    for (Rgb& pixel : method.pixels) {
      for (float& channel : pixel) channel *= float(1 + options.planted_error);
    }
    const Image reference = renderer.render_reference_for(plain).image;
    const auto method_means = region_means(method);
    const auto reference_means = region_means(reference);
    for (size_t region = 0; region <= kTiles; ++region)
      tallies[region].add(method_means[region], reference_means[region]);
    add_to(method_sum, method);
    add_to(reference_sum, reference);

    judge(tallies, options, verdict);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    done = std::min(std::max(spent.count() / options.seconds, double(verdict.runs) / options.most_runs), 1.0);
    if (progress) progress(done);
  }
  verdict.picture = picture_of(method_sum, reference_sum);
  return verdict;
}

}  // namespace cistern
