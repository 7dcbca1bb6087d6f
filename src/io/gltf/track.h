#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "io/gltf/clips.h"
#include "io/gltf/document.h"

namespace cistern::io::gltf {

/// How the numbers of a property are stored and interpolated.
enum class Form {
  kVector,    ///< of up to four numbers, in one element
  kRotation,  ///< a quaternion
  kList       ///< one number in each element
};

/// A sampler's keys: a property of `width` numbers as a function of time.
class Track {
 public:
  Track(const Document& document, const Sampler& sampler, Form form, std::size_t width);

  /// The first and last keys hold outside their span. A rotation is left to be normalised.
  void sample(double time, std::span<double> result) const;

  [[nodiscard]] double end() const { return times_.back(); }
  [[nodiscard]] bool changes() const { return changes_; }

  /// No number's magnitude exceeds this, even where a spline overshoots.
  [[nodiscard]] double peak() const { return peak_; }

 private:
  /// A spline's tangents lie `width_` before and after it.
  [[nodiscard]] const float* value(std::size_t key) const {
    return &values_[(interpolation_ == Interpolation::kCubic ? 3 * key + 1 : key) * width_];
  }
  void survey();

  std::vector<float> times_;
  std::vector<float> values_;
  std::size_t width_;
  Interpolation interpolation_;
  Form form_;
  bool changes_ = false;
  double peak_ = 0;
};

}  // namespace cistern::io::gltf
