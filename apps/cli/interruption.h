#pragma once

#include <stdexcept>

namespace cistern::cli {

class Interrupted : public std::runtime_error {
 public:
  explicit Interrupted(int signal) : std::runtime_error("interrupted"), status(128 + signal) {}

  int status;  ///< to exit with, as a shell would report the signal
};

/// From now on, Ctrl-C and SIGTERM only make `throw_if_interrupted` throw.
void defer_interruptions();
void throw_if_interrupted();

}  // namespace cistern::cli
