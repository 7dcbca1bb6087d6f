#pragma once

#include <string>
#include <string_view>

namespace cistern::cli {

/// Escapes control characters and invalid UTF-8, so that a name from a file cannot command the terminal.
std::string printable(std::string_view text);

/// Prints "source: message" as one line of standard error.
void report(std::string_view source, std::string_view message);

}  // namespace cistern::cli
