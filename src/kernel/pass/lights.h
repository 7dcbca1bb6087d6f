#pragma once

#include "kernel/technique/light_choice.h"

namespace cistern::kernel {

/// Fills `LightSampling::tiles`, each with a stratified set of candidates by power.
struct LightTilePass {
  World world;
  MutableSpan<LightCandidate> tiles;
  uint seed;
  uint unused;

  HD void run(uint entry) const {
    Random random = {hash(seed, entry)};
    const Receiver anywhere = {};
    const auto u = sobol_point(entry % kLightTileSize, hash(~seed, entry / kLightTileSize));
    tiles.store(entry, propose_light(world, Proposal::kPower, anywhere, u, random));
  }
};

/// Fills `Frame::first_lights`. The first bounce has the most candidates, and neighbours there want much the same
/// lights, so it runs best apart from the paths.
struct FirstLightPass {
  Frame frame;
  MutableSpan<LightCandidate> chosen;
  Target target;
  uint unused;

  HD void run(uint pixel) const {
    if (!frame.has_hit(pixel)) return;
    chosen.store(pixel, choose_light(frame, frame.primary_surface(pixel), frame.sequence(pixel), pixel, 1, target));
  }
};

}  // namespace cistern::kernel
