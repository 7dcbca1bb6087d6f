#pragma once

#include <functional>
#include <string>

#include "cistern/error.h"

namespace cistern::test {

/// The message of the `Error` that it throws, or none.
inline std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace cistern::test
