#include "render/workspace.h"

#include <fmt/format.h>

#include <algorithm>

#include "cistern/error.h"
#include "kernel/pass/neighbour.h"
#include "render/pairing.h"

namespace cistern {

void Workspace::make_room_for(const ReusePlan& plan) {
  const size_t slots = plan.rounds > 0 ? plan.neighbours : 0;
  const size_t crossings = plan.weighting == kernel::Weighting::kBalance && slots > 1 ? slots * slots : 0;
  const size_t spatial_lanes = (plan.pairing && crossings == 0 ? slots : 2 * slots) + crossings;
  room_.guides = true;
  room_.history |= plan.temporal;
  room_.slots = std::max(room_.slots, slots);
  room_.lanes = std::max({room_.lanes, spatial_lanes, size_t{plan.temporal ? 2U : 1U}});
  if (plan.compaction)
    room_.listed_lanes = std::max({room_.listed_lanes, plan.pairing ? slots : 2 * slots, crossings, size_t{2}});
  if (plan.pairing && slots > 0) room_.pairing_radius = plan.radius;
}

void Workspace::commit() {
  const size_t count = pixels();
  const auto purpose = fmt::format("--size {}x{}", grid.width, grid.height);
  const auto pairs = room_.pairing_radius > 0 ? pairing_table(room_.pairing_radius) : std::vector<kernel::int2>();
  arena.request(colour, count);
  arena.request(scattered, room_.parts ? count : 0);
  arena.request(reused, room_.parts ? count : 0);
  arena.request(guides, room_.guides ? count : 0);
  arena.request(history, room_.history ? count : 0);
  arena.request(shifts, room_.lanes * count);
  arena.request(detours, room_.listed_lanes * count);
  arena.request_counters(detour_counts, 2);
  arena.request(partners_, room_.slots * count);
  arena.request(pairing_, pairs.size());
  arena.commit(purpose);
  if (shifts.count > INT32_MAX) throw Error(purpose + " with this many neighbours needs over 2^31 shifts in a round");
  device.upload_all(pairing_.data, pairs);
  if (!room_.parts) scattered = reused = colour;
}

void Workspace::clear_parts() {
  if (!room_.parts) return;
  device.clear(scattered.data, scattered.bytes());
  device.clear(reused.data, reused.bytes());
}

kernel::Exchange Workspace::choose_neighbours(const ReusePlan& plan, kernel::uint round, kernel::uint seed) {
  constexpr double kLongestStride = 16;
  const int stride = int(std::min(std::pow(plan.spread, plan.rounds - round), kLongestStride));
  const kernel::uint mutual = plan.pairing ? 1 : 0;
  device.launch(kernel::NeighbourPass{{guides, grid},
                                      partners_,
                                      pairing_,
                                      mutual,
                                      plan.neighbours,
                                      plan.radius,
                                      kernel::hash(seed, round),
                                      stride,
                                      0},
                pixels());
  return {partners_, shifts, pixels(), plan.neighbours, mutual, plan.weighting};
}

}  // namespace cistern
