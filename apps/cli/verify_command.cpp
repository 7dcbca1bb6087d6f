#include "cistern/error.h"
#include "cistern/io.h"
#include "cistern/verify.h"
#include "cli/commands.h"
#include "cli/progress_bar.h"

namespace cistern::cli {
namespace {

std::string cell(const Difference& difference) {
  const char mark = difference.outcome == Outcome::kUnbiased ? ' ' : difference.outcome == Outcome::kBiased ? '!' : '?';
  return fmt::format("{:+7.2f} ±{:5.2f}{}", 100 * difference.estimate, 100 * difference.margin, mark);
}

void print(const Verdict& verdict, const VerifyOptions& options) {
  fmt::print("Difference from the path tracer in per cent, with 99% intervals from {} independent runs\n\n",
             verdict.runs);
  if (verdict.frame) fmt::print("Frame {}, which did worst\n\n", *verdict.frame);
  fmt::print("The image, to be within {:g}\n{}\n\n", 100 * options.image_tolerance, cell(verdict.image));
  fmt::print("Its sixteenths, each to be within {:g}\n", 100 * options.tile_tolerance);
  for (size_t tile = 0; tile < verdict.tiles.size(); ++tile)
    fmt::print("{}{}", cell(verdict.tiles[tile]), tile % 4 == 3 ? "\n" : "  ");
  constexpr std::array kSentences = {"Unbiased: every interval lies inside its tolerance.",
                                     "Biased: the regions marked ! lie outside their tolerance.",
                                     "Undecided: the regions marked ? need a longer --time-limit."};
  fmt::print("\n{}\n", kSentences.at(size_t(verdict.outcome)));
}

}  // namespace

/// Small, short runs. All else is as `render` would have it.
VerifyRequest::VerifyRequest() {
  settings.width = 320;
  settings.height = 180;
  settings.samples = 32;
  settings.time_limit = VerifyOptions().seconds;
}

Outcome run_verify(const VerifyRequest& request) {
  VerifyOptions options = {.frames = request.timing.frames()};
  if (request.timing.fps && !options.frames) throw Error("--fps needs --frames");
  check_settings(request.settings);
  if (options.frames) check_settings(request.settings, *options.frames);
  check_image_output(request.picture);
  options.tile_tolerance *= request.tolerance / 100 / options.image_tolerance;
  options.image_tolerance = request.tolerance / 100;
  options.planted_error = request.planted_error / 100;
  options.seconds = request.settings.time_limit.value_or(options.seconds);

  Renderer renderer =
      prepare(load_subject(request.subject, options.frames || request.settings.at).scene, request.subject);
  const Verdict verdict = [&] {
    ProgressBar bar;
    return verify(renderer, request.settings, options, [&](double done) { bar.show(done); });
  }();
  print(verdict, options);
  save_image(verdict.picture, request.picture, 0);
  fmt::print("{} is red where the method is brighter, and blue where it is darker.\n", request.picture);
  return verdict.outcome;
}

}  // namespace cistern::cli
