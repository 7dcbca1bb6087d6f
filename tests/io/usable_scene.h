#pragma once

#include <algorithm>
#include <cmath>

#include "support.h"

namespace cistern::test {

template <std::size_t Size>
void expect_attribute(const std::vector<std::array<float, Size>>& attribute, std::size_t vertices) {
  EXPECT_TRUE(attribute.empty() || attribute.size() == vertices);
  for (const auto& element : attribute) {
    EXPECT_TRUE(std::ranges::all_of(element, [](float value) { return std::isfinite(value); }));
  }
}

/// What `load_scene` promises.
void expect_usable(const Scene& scene);

}  // namespace cistern::test
