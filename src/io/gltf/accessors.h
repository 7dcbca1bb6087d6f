#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "io/gltf/document.h"

// Accessors of any component type, interleaved or sparse. Sizes are checked before memory is set aside.
namespace cistern::io::gltf {

/// The number of elements that an accessor claims, capped so that sums and products of counts cannot overflow.
std::uint64_t declared_count(const Document& document, int accessor);

/// Elements of `Size` components, for sizes 2, 3, 4 and 16. Where four are wanted, three will do and the last is 1.
/// With `count`, the accessor must have just so many elements.
template <std::size_t Size>
std::vector<std::array<float, Size>> read_vectors(const Document& document, int accessor,
                                                  std::optional<std::size_t> count = {});

/// The numbers of elements that have exactly `components`, from 1 to 4, one element after another.
std::vector<float> read_numbers(const Document& document, int accessor, std::size_t components,
                                std::optional<std::size_t> count = {});

std::vector<std::uint32_t> read_indices(const Document& document, int accessor);

}  // namespace cistern::io::gltf
