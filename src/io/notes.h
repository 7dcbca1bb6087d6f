#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace cistern::io {

inline constexpr std::string_view kPointsAndLinesNote = "Points and lines are skipped.";

/// A note is made once, however often its cause turns up.
inline void add_note(std::vector<std::string>& notes, std::string_view sentence) {
  if (!std::ranges::contains(notes, sentence)) notes.emplace_back(sentence);
}

}  // namespace cistern::io
