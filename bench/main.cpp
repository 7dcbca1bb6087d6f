#include "bench/tables.h"
#include "cli/options.h"

namespace {

using namespace cistern::bench;

int run(int argc, char** argv) {
  const std::vector<std::pair<std::string, void (*)(Lab&)>> tables = {{"frames", frames_table},
                                                                      {"worth", worth_table},
                                                                      {"race", race_table},
                                                                      {"wide", wide_table},
                                                                      {"steps", steps_table},
                                                                      {"choices", choices_table},
                                                                      {"lights", lights_table},
                                                                      {"scale", scale_table},
                                                                      {"accuracy", accuracy_table},
                                                                      {"agreement", agreement_table},
                                                                      {"convergence", convergence_table},
                                                                      {"verify", verify_table},
                                                                      {"bias", bias_table},
                                                                      {"motion", motion_table},
                                                                      {"seams", seams_table},
                                                                      {"endurance", endurance_table}};
  LabOptions options;
  std::vector<std::string> wanted;
  std::string trials;
  CLI::App program("Prints Cistern's measurements as Markdown tables", "cistern-bench");
  program.add_option("scenes", options.scenes, "A folder with scene files in or below it")
      ->required()
      ->check(CLI::ExistingDirectory);
  program.add_option("tables", wanted, "Which to print; by default all")->check(CLI::IsMember(tables));
  program.add_option("--trials", trials, "Measure the lines of this file instead: a scene's name, then options")
      ->check(CLI::ExistingFile);
  program.add_option("--environment", options.environment, "Lights the scenes that have no light")
      ->check(CLI::ExistingFile);
  program.add_option("--size", options.size, "Of timed frames")->capture_default_str();
  program.add_option("--seconds", options.seconds, "For each converged image")->capture_default_str();
  program.add_option("--cache", options.cache, "Where converged images are kept between runs")->capture_default_str();
  cistern::cli::add_device(program, options.device);
  CLI11_PARSE(program, argc, argv);

  Lab lab(options);
  fmt::print("On {}, at {}.\n\n", lab.time("demo", "--size 8x8 --samples 1").device, options.size);
  if (!trials.empty()) trials_table(lab, trials);
  for (const auto& [name, print] : tables) {
    if (wanted.empty() ? !trials.empty() : !std::ranges::contains(wanted, name)) continue;
    fmt::print("## {}\n\n", name);
    print(lab);
    fmt::print("\n");
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "cistern-bench: {}\n", error.what());
    return 2;
  }
}
