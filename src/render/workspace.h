#pragma once

#include "kernel/resampling/exchange.h"
#include "kernel/resampling/neighbours.h"
#include "render/memory.h"
#include "render/stopwatch.h"

namespace cistern {

struct ReusePlan {
  kernel::Weighting weighting = kernel::Weighting::kPairwise;
  bool temporal = false;
  bool world_moves = false;
  float cap = 20;
  bool history_before_spatial = false;
  bool duplication_map = false;
  kernel::uint rounds = 0;
  kernel::uint neighbours = 0;
  float radius = 1;         ///< of the last round
  kernel::uint spread = 1;  ///< each round reaches this many times as far as the next
  bool pairing = true;
  bool rgb_weights = true;
  bool compaction = false;
  bool sorts = false;  ///< see `kernel::InitialPass`
};

/// What the techniques of a frame share: its colour, who may reuse whom, and room for shifts. Whoever owns it fills
/// `colour`, `guides` and `history` before they run.
class Workspace {
 public:
  Workspace(Device& device, kernel::PixelGrid grid) : device(device), arena(device), stopwatch(device), grid(grid) {}

  kernel::uint pixels() const { return grid.count(); }

  /// Call it for each plan, and then `commit`. All must have the same radius.
  void make_room_for(const ReusePlan& plan);
  void make_room_for_denoising() { room_.guides = room_.history = room_.parts = true; }
  /// Allocates these buffers, and any others that `arena` was asked for.
  void commit();

  /// Call it before each frame's techniques.
  void clear_parts();

  /// Rounds count from 1.
  kernel::Exchange choose_neighbours(const ReusePlan& plan, kernel::uint round, kernel::uint seed);

  Device& device;
  Arena arena;
  Stopwatch stopwatch;
  kernel::PixelGrid grid;
  kernel::World world = {};
  kernel::World last_world = {};
  bool world_changed = false;  ///< since last frame
  Buffer<kernel::float3> colour;
  // Where techniques add their light. Both are `colour`, unless a denoiser wants them apart.
  Buffer<kernel::float3> scattered;
  Buffer<kernel::float3> reused;
  // What reuse did, noted only for a viewport that provides these.
  Buffer<kernel::float2> weights;
  Buffer<float> failures;
  Buffer<kernel::Guide> guides;
  Buffer<kernel::uint> history;
  bool has_history = false;
  Buffer<kernel::Shift> shifts;
  Buffer<kernel::uint> detours;
  Buffer<kernel::uint> detour_counts;

 private:
  struct Room {
    bool guides = false;
    bool history = false;
    bool parts = false;
    size_t slots = 0;
    size_t lanes = 0;
    size_t listed_lanes = 0;
    float pairing_radius = 0;
  };

  Room room_;
  Buffer<kernel::uint> partners_;
  Buffer<kernel::int2> pairing_;
};

}  // namespace cistern
