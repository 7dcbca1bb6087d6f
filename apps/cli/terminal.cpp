#include "cli/terminal.h"

#include <fmt/format.h>

namespace cistern::cli {

std::string printable(std::string_view text) {
  // The library writes a string literal. Its quotes and the escapes that only they need are taken out again.
  const std::string literal = fmt::format("{:?}", text);
  std::string result;
  for (std::size_t index = 1; index + 1 < literal.size(); ++index) {
    if (literal[index] == '\\' && (literal[index + 1] == '"' || literal[index + 1] == '\\')) ++index;
    result += literal[index];
  }
  return result;
}

void report(std::string_view source, std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", printable(source), printable(message)).c_str(), stderr);
}

}  // namespace cistern::cli
