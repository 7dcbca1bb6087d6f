#pragma once

namespace cistern::kernel {

/// Code that never runs still costs registers and instruction cache, so each device compiles the kernels once for each
/// tier, and runs the lowest that will do. The images are the same.
enum class Tier {
  /// Lights are triangles of one colour, proposed by the tree, one at a time after the first bounce. Materials have no
  /// texture but base colour, no vertex colours and no absorption.
  kBasic,
  kStandard,  ///< all but `Extras`
  kFull
};

#ifndef CISTERN_TIER
#define CISTERN_TIER kFull
#endif

// Not `inline`: they differ between translation units.
constexpr Tier kTier = Tier::CISTERN_TIER;
constexpr bool kBeyondBasic = kTier != Tier::kBasic;
constexpr bool kExtraLobes = kTier == Tier::kFull;

}  // namespace cistern::kernel
