#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cistern::io {

/// Which of `names` the user means by a name or, if none has that name, by a number. An empty `wanted` chooses nothing,
/// and one that matches nothing fails with a list of what there is.
std::optional<std::size_t> choose(std::string_view kind, const std::string& wanted,
                                  const std::vector<std::string>& names);

}  // namespace cistern::io
