#include "io/choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/failure.h"

namespace cistern::io {

std::optional<std::size_t> choose(std::string_view kind, const std::string& wanted,
                                  const std::vector<std::string>& names) {
  if (wanted.empty()) return {};
  if (const auto named = std::ranges::find(names, wanted); named != names.end()) return named - names.begin();
  if (names.empty()) fail("it has no {} '{}', nor any other", kind, wanted);
  std::vector<std::string> labels;
  for (const std::string& name : names) {
    const std::string number = std::to_string(labels.size());
    if (number == wanted) return labels.size();
    labels.push_back(name.empty() ? number : fmt::format("{} ({})", number, name));
  }
  fail("it has no {} '{}', only {}", kind, wanted, fmt::join(labels, ", "));
}

}  // namespace cistern::io
