#pragma once

#include "cli/options.h"

// Each of these adds a subcommand, which runs when it is parsed.
namespace cistern::cli {

void add_render_command(CLI::App& program);

/// It sets `status` to 0 for unbiased, 1 for biased and 3 for undecided.
void add_verify_command(CLI::App& program, int& status);

}  // namespace cistern::cli
