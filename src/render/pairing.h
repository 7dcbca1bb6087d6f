#pragma once

#include <vector>

#include "kernel/math/vector.h"

namespace cistern {

/// The table that `kernel::paired_offset` reads: a random matching of the texels of a torus, within `radius`.
/// It stays valid until this thread asks for another radius.
const std::vector<kernel::int2>& pairing_table(float radius);

}  // namespace cistern
