#pragma once

#include <stdexcept>

namespace cistern {

/// What Cistern throws. The message is one sentence that names the file or option, and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cistern
