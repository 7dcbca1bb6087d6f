#pragma once

#include <array>
#include <limits>
#include <string_view>
#include <vector>

#include "io/failure.h"
#include "io/usable.h"

namespace cistern::io::gltf {

/// A JSON array of a fixed length, or `otherwise` where the file has none.
template <typename Number, std::size_t Size>
std::array<Number, Size> fixed_array(const std::vector<double>& numbers, std::array<Number, Size> otherwise,
                                     std::string_view what) {
  if (numbers.empty()) return otherwise;
  if (numbers.size() != Size) fail("{} has {} numbers, not {}", what, numbers.size(), Size);
  std::array<Number, Size> result{};
  for (std::size_t index = 0; index < Size; ++index) {
    finite_float(numbers[index], what);
    result[index] = static_cast<Number>(numbers[index]);
  }
  return result;
}

/// A distance for which glTF has no upper bound. Exporters write zero, or the largest double, to mean none.
inline float distance_or_infinity(double distance) {
  const bool bounded = distance >= std::numeric_limits<float>::min() && distance < std::numeric_limits<float>::max();
  return bounded ? static_cast<float>(distance) : std::numeric_limits<float>::infinity();
}

}  // namespace cistern::io::gltf
