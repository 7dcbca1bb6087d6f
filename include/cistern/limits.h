#pragma once

#include <cstdint>

/// Input beyond these is refused before memory is set aside for it.
namespace cistern::limits {

inline constexpr std::uint64_t kTriangles = 200'000'000;  ///< with every instance counted
inline constexpr std::uint64_t kInstances = 10'000'000;
inline constexpr std::uint32_t kNesting = 1'000;       ///< levels of nodes
inline constexpr std::uint32_t kTextureSide = 16'384;  ///< also of an environment map
inline constexpr std::uint32_t kImageSide = 16'384;
inline constexpr std::uint32_t kBounces = 1'000;

}  // namespace cistern::limits
