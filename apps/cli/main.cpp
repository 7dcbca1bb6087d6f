#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "cli/commands.h"
#include "cli/interruption.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "viewer/live_settings.h"

namespace cistern::cli {
namespace {

constexpr int kBadInput = 2;
constexpr std::array kStatusOfOutcome = {0, 1, 3};

CLI::App& add_command(CLI::App& program, RenderRequest& request) {
  CLI::App& command = *program.add_subcommand("render", "Render a scene to an image or a film");
  add_subject(command, request.subject);
  command
      .add_option("-o,--output", request.output,
                  "An .exr, .png or .jpg file, with #### for a frame's number; or an .mp4, .mov or .mkv video")
      ->type_name("FILE")
      ->required();
  add_number(command, request.exposure, exposure_setting());
  command.add_option("--stats", request.stats, "Write times and memory to this JSON file")->type_name("FILE");
  add_timing(command, request.timing);
  command.add_flag("--resume", request.resume, "Continue a film that was interrupted")->group("Film");
  add_settings(command, request.settings);
  return command;
}

CLI::App& add_command(CLI::App& program, VerifyRequest& request) {
  CLI::App& command = *program.add_subcommand(
      "verify", "Test a method for bias on a scene; exits 0 if unbiased, 1 if biased, 3 if undecided");
  add_subject(command, request.subject);
  command.add_option("-o,--output", request.picture, "A picture of the differences")
      ->type_name("FILE")
      ->capture_default_str();
  add_number(command, request.tolerance,
             {"Options", "tolerance", "For the image, in per cent; each sixteenth gets five times as much", 1e-3, 100});
  add_number(command, request.planted_error,
             {"Options", "plant-error", "Brighten the method by this many per cent, to see the test fail", -100, 100});
  add_timing(command, request.timing);
  add_settings(command, request.settings);
  return command;
}

CLI::App& add_command(CLI::App& program, ViewRequest& request) {
  CLI::App& command = *program.add_subcommand("view", "Fly through a scene in a browser, rendered on this machine");
  add_subject(command, request.subject);
  command.add_option("--host", request.host, "The address to listen on; 0.0.0.0 lets other machines in")
      ->type_name("ADDRESS")
      ->check(CLI::Validator([](const std::string& host) { return host.empty() ? "it is empty" : ""; }, ""))
      ->capture_default_str();
  add_number(command, request.port, {"Options", "port", "The port to listen on; 0 takes any that is free", 0, 65535});
  add_number(command, request.exposure, exposure_setting());
  command.get_option("--exposure")->description("In stops; automatic by default");
  add_settings(command, request.settings);
  command.remove_option(command.get_option("--size"));
  for_each_setting(request.settings, [&](const auto& /*field*/, const SettingInfo& info) {
    if (!viewer::is_live(info.name)) command.remove_option(command.get_option(fmt::format("--{}", info.name)));
  });
  return command;
}

CLI::App& add_command(CLI::App& program, InfoRequest& request) {
  CLI::App& command = *program.add_subcommand("info", "Say what a scene holds, what it needs, and what was not loaded");
  add_source(command, request.source, "The scene file")->required();
  command.remove_option(command.get_option("--animation"));
  command.add_flag("--json", request.json, "Print JSON instead of text");
  return command;
}

int run(std::vector<std::string> arguments) {
  RenderRequest render;
  VerifyRequest verify;
  ViewRequest view;
  InfoRequest info;
  int status = 0;
  CLI::App program("Cistern: a ReSTIR renderer", "cistern");
  program.set_version_flag("--version", CISTERN_VERSION);
  add_command(program, render).callback([&] { run_render(render); });
  CLI::App& verify_command = add_command(program, verify);
  verify_command.callback([&] {
    if (verify.timing.range && verify_command.count("--samples") == 0) verify.settings.samples = 1;
    status = kStatusOfOutcome.at(size_t(run_verify(verify)));
  });
  add_command(program, view).callback([&] { run_view(view); });
  add_command(program, info).callback([&] { run_info(info); });
  program.require_subcommand(0, 1);

  complete_switches(arguments);
  std::ranges::reverse(arguments);  // CLI11 takes them from the back
  try {
    program.parse(arguments);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  }
  if (program.get_subcommands().empty())
    throw CLI::ValidationError("name a command: render, verify, view or info; --help says more");
  return status;
}

}  // namespace
}  // namespace cistern::cli

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on the size of files fails as a full disk does
  try {
    return cistern::cli::run({argv + 1, argv + argc});
  } catch (const cistern::cli::Interrupted& interruption) {
    return interruption.status;
  } catch (const std::bad_alloc&) {
    std::fputs("cistern: there is not enough memory for this scene and size\n", stderr);
  } catch (const std::exception& error) {
    cistern::cli::report("cistern", error.what());
  }
  return cistern::cli::kBadInput;
}
