#pragma once

#include "support/scenes.h"

namespace cistern::test {

/// Gives a scene an animation of one second. `pose` changes a copy of the listed parts as they are now, so it must
/// leave them alone at time 0.
void animate(Scene& scene, Animation parts, std::function<void(double, Pose&)> pose);

/// Adds a deformer for a mesh, with one morph target that stretches it along X, and two joints that take over from each
/// other along X.
Deformer bendable(const Scene& scene, std::uint32_t mesh);

// The showroom, in which one kind of thing changes much from frame to frame at 4 frames a second.
Scene showroom_with_moving_lights();
Scene showroom_with_moving_occluders();
Scene showroom_with_a_skinned_emitter();
Scene showroom_with_a_moving_camera();
Scene showroom_with_changing_materials();
/// Its panel and point light go out between the frames 1 and 2, and its spot comes on.
Scene showroom_with_switched_lights();

}  // namespace cistern::test
