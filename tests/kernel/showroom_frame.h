#pragma once

#include <vector>

#include "kernel/draws.h"
#include "kernel/technique/path.h"
#include "render/plan.h"

namespace cistern::test {

/// A pixel's canonical sample.
template <typename Sample>
struct Drawn {
  uint pixel;
  uint neighbour;  ///< another pixel close by, which has a primary hit too
  kernel::Reservoir<Sample> reservoir;
};

/// A path replayed from a pixel, up to the vertex before the one where it reconnects.
struct Prefix {
  kernel::Walk walk;
  kernel::Surface last;
  std::vector<bool> is_rough;  ///< of the lobe that it left each earlier vertex by
};

Prefix replay(const kernel::Frame& frame, const kernel::PathSample& path, uint pixel);

/// A shift, with all its rays traced.
template <typename T>
kernel::Shift shifted(const T& technique, const typename T::Sample& sample, uint pixel) {
  typename T::Detour detour = {};
  while (true) {
    const kernel::Trial trial = technique.shift(sample, pixel, detour);
    const kernel::Answer found = answer(technique.frame.world, trial.rays);
    if (!found.followed) return found.blocked ? kernel::Shift() : trial.shift;
    detour.hit = found.hit;
  }
}

/// One frame of the showroom, with its primary hits and first light samples made, so that a technique can be called
/// directly.
class ShowroomFrame {
 public:
  explicit ShowroomFrame(ShiftMap shift = ShiftMap::kHybrid);

  [[nodiscard]] const kernel::Frame& frame() const { return frame_; }

  /// With shadows and the full target, so that its integrand is the true one.
  template <typename T>
  [[nodiscard]] T technique() const {
    T technique = {};
    technique.frame = frame_;
    technique.evaluation = {1, kernel::Target::kFull};
    if constexpr (requires { technique.test; }) technique.test = test_;
    return technique;
  }

  /// The reservoirs that are not empty.
  template <typename T>
  [[nodiscard]] std::vector<Drawn<typename T::Sample>> draw(const T& technique) const {
    std::vector<Drawn<typename T::Sample>> drawn;
    for (uint pixel = 0; pixel < primary_.size(); ++pixel) {
      if (!technique.has_domain(pixel)) continue;
      auto state = technique.begin(pixel);
      for (bool more = true; more;) more = technique.resume(state, answer(frame_.world, technique.ask(state)));
      const auto reservoir = state.draw.candidates.result(1);
      if (reservoir.weight > 0) drawn.push_back({pixel, neighbour_of(pixel), reservoir});
    }
    return drawn;
  }

 private:
  [[nodiscard]] uint neighbour_of(uint pixel) const;

  std::unique_ptr<Device> device_ = open_cpu();
  DeviceScene scene_;
  std::vector<kernel::PrimaryHit> primary_;
  std::vector<kernel::LightCandidate> first_lights_;
  kernel::Frame frame_ = {};
  kernel::ReconnectionTest test_ = {};
};

}  // namespace cistern::test
