#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cistern/io.h"

namespace cistern::test {

using Texel = std::array<std::uint8_t, 4>;
using Triangle = std::array<std::uint32_t, 3>;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A fresh temporary folder, which goes with all that is in it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  /// Makes a file, and any folders on the way to it.
  std::filesystem::path write(const std::string& name, std::string_view bytes);
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

template <typename Value>
std::string bytes_of(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// Images of one row.
std::string png_of(const std::vector<Texel>& texels);
std::string webp_of(const std::vector<Texel>& texels);

/// A run-length encoded Radiance image of 8x2 pixels, each (1, 0.5, 2).
std::string small_hdr();

/// The message of the `Error` that `work` must throw, which must be one sentence that names `file`.
std::string refusal(const std::filesystem::path& file, const std::function<void()>& work);
std::string scene_refusal(const std::filesystem::path& file);

template <std::size_t Size>
auto is_near(const std::array<float, Size>& expected, float tolerance = 1e-5F) {
  return testing::Pointwise(testing::FloatNear(tolerance), expected);
}

/// Where a transform takes a point.
Vec3 transformed(const Transform& transform, const Vec3& point);

}  // namespace cistern::test
