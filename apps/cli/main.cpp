#include <cstdio>

#include "cli/commands.h"

namespace {

constexpr int kBadInput = 2;

int run(int argc, char** argv) {
  CLI::App program("Cistern: a ReSTIR renderer", "cistern");
  program.set_version_flag("--version", CISTERN_VERSION);
  int status = 0;
  cistern::cli::add_render_command(program);
  cistern::cli::add_verify_command(program, status);
  program.require_subcommand(0, 1);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  }
  if (program.get_subcommands().empty()) throw CLI::ValidationError("name a command, render or verify; --help says more");
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("cistern: there is not enough memory for this scene and size\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cistern: %s\n", error.what());
  }
  return kBadInput;
}
