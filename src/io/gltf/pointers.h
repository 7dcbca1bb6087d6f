#pragma once

#include <tiny_gltf.h>

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "io/gltf/track.h"

namespace cistern::io::gltf {

enum class Owner { kNode, kLight, kCamera, kMaterial, kOther };

/// A JSON pointer, split at the index of the record that it leads into.
struct Pointer {
  /// Fails if it is malformed.
  explicit Pointer(const std::string& text);

  Owner owner = Owner::kOther;
  int index = kAbsent;
  std::string path;     ///< within the record, such as `spot/innerConeAngle`
  std::string pattern;  ///< the whole pointer, with a star for the index
};

/// The numbers of a record that a pointer names. It has none if the property cannot be animated here.
struct Property {
  std::vector<double*> numbers = {};
  Form form = Form::kVector;
  double lowest = -std::numeric_limits<float>::max();
  double highest = std::numeric_limits<float>::max();
};

inline constexpr std::string_view kVisiblePath = "extensions/KHR_node_visibility/visible";

/// Makes room for the property in its record, which loses the stored value. To be called once for each pointer.
Property find_property(tinygltf::Model& model, const Pointer& pointer);

}  // namespace cistern::io::gltf
