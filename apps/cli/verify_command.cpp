#include "cistern/io.h"
#include "cistern/verify.h"
#include "cli/commands.h"
#include "cli/progress_bar.h"

namespace cistern::cli {
namespace {

struct VerifyRequest {
  Subject subject;
  Settings settings;
  VerifyOptions options;
  std::string picture = "verify.png";
  std::optional<float> tolerance = float(100 * options.image_tolerance);
  std::optional<float> planted_error;
};

std::string cell(const Difference& difference) {
  const char mark = difference.outcome == Outcome::kUnbiased ? ' ' : difference.outcome == Outcome::kBiased ? '!' : '?';
  return fmt::format("{:+7.2f} ±{:5.2f}{}", 100 * difference.estimate, 100 * difference.margin, mark);
}

void print(const Verdict& verdict, const VerifyOptions& options) {
  fmt::print("Difference from the path tracer in per cent, with 99% intervals from {} independent runs\n\n", verdict.runs);
  fmt::print("The image, to be within {:g}\n{}\n\n", 100 * options.image_tolerance, cell(verdict.image));
  fmt::print("Its sixteenths, each to be within {:g}\n", 100 * options.tile_tolerance);
  for (size_t tile = 0; tile < verdict.tiles.size(); ++tile) fmt::print("{}{}", cell(verdict.tiles[tile]), tile % 4 == 3 ? "\n" : "  ");
  constexpr std::array kSentences = {"Unbiased: every interval lies inside its tolerance.",
                                     "Biased: the regions marked ! lie outside their tolerance.",
                                     "Undecided: the regions marked ? need a longer --time-limit."};
  fmt::print("\n{}\n", kSentences.at(size_t(verdict.outcome)));
}

Outcome run(VerifyRequest request) {
  check_settings(request.settings);
  check_image_output(request.picture);
  VerifyOptions& options = request.options;
  options.tile_tolerance *= request.tolerance.value_or(0) / 100 / options.image_tolerance;
  options.image_tolerance = request.tolerance.value_or(0) / 100;
  options.planted_error = request.planted_error.value_or(0) / 100;
  options.seconds = request.settings.time_limit.value_or(options.seconds);

  Renderer renderer = open_subject(request.subject);
  const Verdict verdict = [&] {
    ProgressBar bar;
    return verify(renderer, request.settings, options, [&](double done) { bar.show(done); });
  }();
  print(verdict, options);
  save_image(verdict.picture, request.picture, 0);
  fmt::print("{} is red where the method is brighter, and blue where it is darker.\n", request.picture);
  return verdict.outcome;
}

}  // namespace

void add_verify_command(CLI::App& program, int& status) {
  const auto request = std::make_shared<VerifyRequest>();
  // Short runs, with a warm-up so that temporal reuse is tested too.
  request->settings.width = 320;
  request->settings.height = 180;
  request->settings.warmup = 4;
  request->settings.samples = 16;
  request->settings.time_limit = request->options.seconds;

  CLI::App& command = *program.add_subcommand("verify", "Test a method for bias on a scene; exits 0 if unbiased, 1 if biased, 3 if undecided");
  add_subject(command, request->subject);
  command.add_option("-o,--output", request->picture, "A picture of the differences")->type_name("FILE")->capture_default_str();
  add_number(command, request->tolerance, {"Options", "tolerance", "For the image, in per cent; each sixteenth gets five times as much", 1e-3, 100});
  add_number(command, request->planted_error, {"Options", "plant-error", "Brighten the method by this many per cent, to see the test fail", -100, 100});
  add_settings(command, request->settings);
  command.callback([request, &status] { status = std::array{0, 1, 3}.at(size_t(run(*request))); });
}

}  // namespace cistern::cli
