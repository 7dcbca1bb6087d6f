#pragma once

#include <fmt/format.h>

#include <chrono>
#include <initializer_list>

#include "bench/lab.h"

// Each prints one table of the docs, in Markdown.
namespace cistern::bench {

// Is it right?
void accuracy_table(Lab& lab);
void agreement_table(Lab& lab);
void convergence_table(Lab& lab);
void verify_table(Lab& lab);
void bias_table(Lab& lab);

// Is it fast?
void frames_table(Lab& lab);
void worth_table(Lab& lab);
void race_table(Lab& lab);
void wide_table(Lab& lab);
void steps_table(Lab& lab);
void choices_table(Lab& lab);
void lights_table(Lab& lab);
void scale_table(Lab& lab);

// And in motion?
void motion_table(Lab& lab);
void seams_table(Lab& lab);
void endurance_table(Lab& lab);

/// Measures each line of a file: a scene's name, then options.
void trials_table(Lab& lab, const std::filesystem::path& trials);

/// By the clock on the wall.
template <typename Work>
double milliseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

using Row = std::vector<std::string>;

inline void print_row(const Row& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

inline void print_head(const Row& cells) {
  print_row(cells);
  print_row(Row(cells.size(), "---"));
}

inline std::string pass_times(const Stats& stats) {
  Row passes;
  for (const PassTime& pass : stats.passes) passes.push_back(fmt::format("{} {:.2f}", pass.name, pass.milliseconds));
  return fmt::format("{}", fmt::join(passes, ", "));
}

inline std::string percent(double share) { return fmt::format("{:+.2f}%", 100 * share); }

}  // namespace cistern::bench
