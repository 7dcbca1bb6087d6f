#include <gtest/gtest.h>

#include "kernel/pass/primary.h"
#include "render/device_scene.h"
#include "support/moving_scenes.h"

namespace cistern::test {
namespace {

using kernel::uint;

constexpr kernel::PixelGrid kGrid = {32, 32};

/// A pixel is a unit wide. A slab over the columns from 8 to 15 moves four to the right, above a floor.
Scene sliding_slab() {
  Scene scene;
  shapes::add(scene, ground(20), matte(kWhite));
  shapes::add(scene, shapes::quad({-4, 5, 0}, {4, 0, 0}, {0, 0, -20}), matte(kWhite));
  scene.cameras.push_back(orthographic_camera({0, 10, 0}, {0, 0, 0}, 16));
  Animation parts;
  parts.instances = {1};
  animate(scene, parts, [](double seconds, Pose& pose) { pose.instances[0][12] = 4 * seconds; });
  return scene;
}

TEST(Reprojection, FollowsSurfacesAndLetsWhatTheyUncoverFollowThem) {
  const auto device = open_cpu();
  DeviceScene scene(*device, sliding_slab());
  std::array<std::vector<kernel::PrimaryHit>, 2> hits;
  std::array<std::vector<kernel::Guide>, 2> guides;
  std::vector<kernel::float3> colour(kGrid.count());
  std::vector<uint> history(kGrid.count());
  for (const uint frame : {0, 1}) {
    hits[frame].resize(kGrid.count());
    guides[frame].resize(kGrid.count());
    const kernel::World last_world = scene.world();
    scene.move_to(frame);
    const kernel::Camera camera = scene.cameras().camera({}, 1);
    const kernel::PrimaryPass pass = {
        .world = scene.world(),
        .primary = {hits[frame].data()},
        .colour = {colour.data()},
        .guides = {guides[frame].data()},
        .history = {history.data()},
        .last = {{guides[0].data()}, kGrid},
        .last_primary = {hits[0].data()},
        .views = {last_world, camera, camera, frame, frame},
        .run_seed = 0,
        .frame = frame,
        .probe = 1,
        .tile_spacing = 1,
        .unused = 0,
        .needs_guides = 1,
        .needs_history = frame,
        .transparent = 0,
    };
    device->launch(pass, kGrid.count());
  }

  const auto source_of = [&](int column) { return kGrid.position(history[kGrid.pixel(column, 16)]).x; };
  EXPECT_EQ(source_of(3), 3) << "the floor stands still";
  EXPECT_EQ(source_of(17), 13) << "the slab moves";
  EXPECT_EQ(source_of(10), 6) << "the floor here was hidden";
}

}  // namespace
}  // namespace cistern::test
