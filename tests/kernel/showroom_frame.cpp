#include "kernel/showroom_frame.h"

#include "support/scenes.h"

namespace cistern::test {
namespace {

constexpr kernel::PixelGrid kGrid = {256, 256};

}  // namespace

Prefix replay(const kernel::Frame& frame, const kernel::PathSample& path, uint pixel) {
  Prefix prefix = {begin_walk(frame, pixel, {frame.run, path.seed}), frame.primary_surface(pixel), {}};
  auto& [walk, last, is_rough] = prefix;
  while (walk.bounce + 1 < path.k()) {
    const auto scatter = walk.scatter(last, true);
    is_rough.push_back(scatter.pdf > 0);
    walk.hit = closest_hit(frame.world, walk.leave(last, scatter.direction));
    last = walk.arrive(frame.world).surface;
  }
  return prefix;
}

ShowroomFrame::ShowroomFrame(ShiftMap shift)
    : scene_(*device_, layered_showroom()), primary_(kGrid.count()), first_lights_(kGrid.count()) {
  Settings settings;
  settings.width = kGrid.width;
  settings.height = kGrid.height;
  settings.shift = shift;
  const Plan plan = make_plan(settings, scene_, *device_);
  const kernel::Camera camera = scene_.cameras().camera({}, 1);
  test_ = plan.test;
  frame_.world = scene_.world();
  frame_.lights.proposal = kernel::Proposal::kTree;
  frame_.lights.candidates = 4;
  frame_.primary = {primary_.data()};
  frame_.first_lights = {first_lights_.data()};
  frame_.bounces = 12;
  frame_.roulette = 0.5F;
  frame_.first_survival = 1;

  for (uint pixel = 0; pixel < kGrid.count(); ++pixel) {
    const auto [column, row] = kGrid.position(pixel);
    const float2 film = {(float(column) + 0.5F) / kGrid.width, (float(row) + 0.5F) / kGrid.height};
    const kernel::Ray ray = camera.ray(film, {0, 0}, kernel::hash(pixel));
    kernel::PrimaryHit& seen = primary_[pixel];
    seen = {closest_hit(frame_.world, ray), -ray.direction, 0};
    if (seen.hit.instance == kernel::kNone) continue;
    seen.distance = length(site_at(frame_.world, seen.hit).position - ray.origin);
    first_lights_[pixel] =
        choose_light(frame_, frame_.primary_surface(pixel), frame_.sequence(pixel), pixel, 1, kernel::Target::kFull);
  }
}

uint ShowroomFrame::neighbour_of(uint pixel) const {
  const auto [column, row] = kGrid.position(pixel);
  kernel::Random random = {kernel::hash(pixel)};
  while (true) {
    const kernel::int2 offset = kernel::random_offset(12, random);
    const uint other = kGrid.pixel(column + offset.x, row + offset.y);
    if (other != kernel::kNone && other != pixel && primary_[other].hit.instance != kernel::kNone) return other;
  }
}

}  // namespace cistern::test
