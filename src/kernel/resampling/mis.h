#pragma once

#include "kernel/math/geometry.h"

namespace cistern::kernel {

/// How a merge divides each sample among the inputs that could have produced it.
enum class Weighting {
  kPairwise,   ///< each input against the canonical one: 2N shifts
  kBalance,    ///< each against all: N² shifts
  kSupport,    ///< by confidence, among the inputs whose domain holds the winner: N more shifts after the merge
  kConfidence  ///< by confidence among all inputs, which is biased where domains differ
};

/// a / (a + rest), which is the balance heuristic when each term is c q; 0 where `a` is.
HD float share(float a, float rest) { return a > 0 ? a / (a + rest) : 0.0F; }

/// How much of its confidence the canonical input keeps uncontested. 1 is the published form. Less averages like
/// neighbours more evenly, and 0 leaves a pixel at the mercy of unlike ones.
inline constexpr float kDefence = 0.4F;

/// Defensive pairwise MIS, in the form that allows for unequal confidences (Wyman et al. 2023). Each other input
/// contests its part, c / `total`, of a sample with the canonical one.
///
/// Below, `own` is the canonical target p̂(y), and `theirs` is the other input's q(y). Both may be scaled alike.
struct Pairwise {
  float canonical;  ///< its confidence
  float others;     ///< the sum of theirs

  HD float total() const { return kDefence * canonical + others; }
  HD float uncontested() const { return kDefence * canonical / total(); }
  HD float kept_by_other(float confidence, float own, float theirs) const {
    return confidence / total() * share(others * theirs, canonical * own);
  }
  HD float won_by_canonical(float confidence, float own, float theirs) const {
    return confidence / total() * share(canonical * own, others * theirs);
  }
};

}  // namespace cistern::kernel
