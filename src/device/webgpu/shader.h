#pragma once

#include <array>
#include <string>
#include <string_view>
#include <tuple>
#include <typeindex>
#include <unordered_map>

#include "device/webgpu/heap.h"
#include "kernel/world/tier.h"

namespace cistern::webgpu {

// From `write_shaders.py`.
extern const std::span<const char* const> kShaderPieces;
/// Each pass's WGSL in each tier, as the numbers of its pieces. It lacks what `prelude.slang` leaves to the device.
extern const std::unordered_map<std::type_index, std::array<std::u16string_view, 3>> kShaders;

inline constexpr std::uint32_t kGroupThreads = 64;

/// What precedes a pass in a dispatch's arguments.
struct Launch {
  std::uint32_t first_job;
  std::uint32_t end_job;
  std::uint32_t jobs_per_thread;  ///< of a stepped pass, at most
  std::uint32_t zero;             ///< which no driver's compiler can see through
};

/// What a shader is compiled for, besides the adapter.
struct Variant {
  kernel::Tier tier = kernel::Tier::kFull;
  std::uint32_t pages = 1;
  std::uint32_t scene_pages = 1;  ///< the first ones, which hold every array of a `World`

  auto key() const { return std::tuple(tier, pages, scene_pages); }
};

std::string complete_shader(std::type_index pass, const Variant& variant, const Heap& heap, const Adapter& adapter);

}  // namespace cistern::webgpu
