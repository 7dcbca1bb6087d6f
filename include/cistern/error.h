#pragma once

#include <stdexcept>

namespace cistern {

/// What Cistern throws. The message is one sentence that names the file, option or part, and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// See `Renderer::cancel`.
class Cancelled : public Error {
 public:
  Cancelled() : Error("the render was cancelled") {}
};

}  // namespace cistern
