#include "io/gltf/track.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "io/failure.h"
#include "io/gltf/accessors.h"

namespace cistern::io::gltf {
namespace {

bool all_finite(const std::vector<float>& numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

std::vector<float> read_times(const Document& document, int accessor) {
  std::vector<float> times = read_numbers(document, accessor, 1);
  if (document.model.accessors[accessor].componentType != TINYGLTF_COMPONENT_TYPE_FLOAT) {
    fail("its times are not floats");
  }
  if (times.empty()) fail("it has no keys");
  if (!all_finite(times)) fail("a key's time is not finite");
  if (!std::ranges::is_sorted(times)) fail("its times decrease");
  return times;
}

glm::dquat to_rotation(const float* key) { return glm::normalize(glm::dquat(key[3], key[0], key[1], key[2])); }

}  // namespace

Track::Track(const Document& document, const Sampler& sampler, Form form, std::size_t width)
    : times_(read_times(document, sampler.times)), width_(width), interpolation_(sampler.interpolation), form_(form) {
  const std::size_t components = form == Form::kList ? 1 : width;
  const std::size_t numbers = times_.size() * width * (interpolation_ == Interpolation::kCubic ? 3 : 1);
  values_ = read_numbers(document, sampler.values, components, numbers / components);
  if (!all_finite(values_)) fail("a key's value is not finite");
  survey();
}

/// A spline stays between its Bézier control points, which lie a third of a step along the tangents.
void Track::survey() {
  const auto include = [this](double number, std::size_t index) {
    changes_ = changes_ || number != value(0)[index];
    peak_ = std::max(peak_, std::abs(number));
  };
  for (std::size_t key = 0; key < times_.size(); ++key) {
    for (std::size_t index = 0; index < width_; ++index) {
      include(value(key)[index], index);
      if (interpolation_ != Interpolation::kCubic || key == 0) continue;
      const double third = (double{times_[key]} - times_[key - 1]) / 3;
      include(value(key - 1)[index] + third * (value(key - 1) + width_)[index], index);
      include(value(key)[index] - third * (value(key) - width_)[index], index);
    }
  }
}

void Track::sample(double time, std::span<double> result) const {
  // Rounded as the keys were, or a step at a frame's time could come a frame late.
  const std::size_t next = std::ranges::upper_bound(times_, static_cast<float>(time)) - times_.begin();
  const float* from = value(next == 0 ? 0 : next - 1);
  if (next == 0 || next == times_.size() || interpolation_ == Interpolation::kStep) {
    std::copy_n(from, width_, result.begin());
    return;
  }

  const float* to = value(next);
  const double step = double{times_[next]} - times_[next - 1];
  const double done = std::max((time - times_[next - 1]) / step, 0.0);
  const double left = 1 - done;
  if (interpolation_ == Interpolation::kCubic) {
    for (std::size_t index = 0; index < width_; ++index) {
      const double slopes = left * (from + width_)[index] - done * (to - width_)[index];
      result[index] =
          glm::mix<double>(from[index], to[index], done * done * (3 - 2 * done)) + step * done * left * slopes;
    }
  } else if (form_ == Form::kRotation) {
    const glm::dquat rotation = glm::slerp(to_rotation(from), to_rotation(to), done);
    std::ranges::copy(std::array{rotation.x, rotation.y, rotation.z, rotation.w}, result.begin());
  } else {
    for (std::size_t index = 0; index < width_; ++index) result[index] = glm::mix<double>(from[index], to[index], done);
  }
}

}  // namespace cistern::io::gltf
