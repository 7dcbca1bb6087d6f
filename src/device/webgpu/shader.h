#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <typeindex>
#include <unordered_map>

#include "device/webgpu/heap.h"
#include "kernel/world/tier.h"

namespace cistern::webgpu {

/// Each pass's WGSL, from `translate.py`. It lacks the functions that `prelude.slang` leaves to the device.
extern const std::unordered_map<std::type_index, std::string_view> kShaders;

inline constexpr std::uint32_t kGroupThreads = 64;

/// What precedes a pass in a dispatch's arguments.
struct Launch {
  std::uint32_t first_job;
  std::uint32_t end_job;
  std::uint32_t jobs_per_thread;  ///< of a stepped pass, at most
  std::uint32_t unused;
};

/// What a shader is compiled for, besides the adapter.
struct Variant {
  kernel::Tier tier = kernel::Tier::kFull;
  std::uint32_t pages = 1;
  std::uint32_t scene_pages = 1;  ///< the first ones, which hold every array of a `World`

  auto key() const { return std::tuple(tier, pages, scene_pages); }
};

std::string complete_shader(std::string_view pass, const Variant& variant, const Heap& heap, const Adapter& adapter);

}  // namespace cistern::webgpu
