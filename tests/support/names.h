#pragma once

#include <string>
#include <vector>

namespace cistern::test {

/// Names the instances of a parameterised test, in their order.
template <typename... Names>
auto named(Names... names) {
  return [=](const auto& instance) { return std::vector<std::string>{names...}.at(instance.index); };
}

}  // namespace cistern::test
