#pragma once

#include "cistern/settings.h"
#include "kernel/technique/reconnection.h"
#include "render/device_scene.h"
#include "render/workspace.h"

namespace cistern {

/// How one technique is run.
struct TechniquePlan {
  ReusePlan reuse;
  kernel::Evaluation initial;
  kernel::Evaluation shifted;

  /// Whether what reuse calls the integrand is the real one. If not, shading evaluates the winner again.
  bool is_exact() const { return shifted.shadows != 0 && shifted.target == kernel::Target::kFull; }
};

struct DenoisePlan {
  // How many earlier frames count when things move: in the light, and in anti-aliasing.
  float light_frames = 0;
  float colour_frames = 0;
  /// For how many frames reuse makes noise last. It spreads over about one pixel less than that.
  float persistence = 1;
};

/// Settings with every choice made, in the kernels' terms.
struct Plan {
  Method method = Method::kPt;
  kernel::Tier tier = kernel::Tier::kFull;  ///< the lowest that the settings allow, whatever the scene
  bool direct_only = false;                 ///< of the reference
  kernel::PixelGrid grid = {};
  View view;
  kernel::uint warmup = 0;
  kernel::uint lead_in = 0;  ///< how many frames before a film's first still shape it
  bool last_world = true;
  std::optional<DenoisePlan> denoise;  ///< in real time
  kernel::uint probe = 1;
  kernel::uint tile_spacing = 1;  ///< see `kernel::PrimaryPass`
  bool transparent = false;
  bool layers = false;
  kernel::uint bounces = 0;
  float roulette = 0;
  kernel::Proposal proposal = kernel::Proposal::kTree;
  kernel::uint candidates = 1;
  float ray_roughness = 0;
  float first_survival = 1;
  kernel::ReconnectionTest test = {};
  TechniquePlan direct;  ///< under DI and GI
  TechniquePlan paths;   ///< under GI and PT
};

struct Purpose {
  bool film = false;
  bool plainly = false;  ///< see `Renderer::render_reference_for`
};

Plan make_plan(const Settings& asked, const DeviceScene& scene, const Device& device, Purpose purpose = {});

}  // namespace cistern
