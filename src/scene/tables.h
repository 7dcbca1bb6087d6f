#pragma once

#include <span>
#include <vector>

#include "kernel/math/vector.h"

// Look-up tables that kernels read.
namespace cistern {

/// The linear value of each sRGB byte.
const std::vector<float>& srgb_table();

/// See `kernel::albedo_from`.
const std::vector<kernel::float2>& albedo_table(bool with_sheen);

/// Writes the running totals that `kernel::choose` reads. Every entry gets some chance, whatever its weight.
void write_distribution(std::span<const double> weights, kernel::uint* totals);

}  // namespace cistern
