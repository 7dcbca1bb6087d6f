#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/gltf/document.h"
#include "io/gltf/pointers.h"
#include "io/gltf/track.h"

namespace cistern::io::gltf {

/// A property in one of the model's records, with the keys that change it.
struct Binding {
  std::string path;  ///< within the record
  Property property;
  std::shared_ptr<const Track> track;

  /// Sets the property to its value at a time. `scratch` saves allocating.
  void write(double time, std::vector<double>& scratch) const;
  [[nodiscard]] bool is_weight() const { return path.starts_with("weights"); }
};

/// The clips that play. Without any, nothing is bound.
struct Timeline {
  [[nodiscard]] std::span<const Binding> bindings_of(Owner owner, int index) const;

  /// Whether a node's morph weights change.
  [[nodiscard]] bool morphs(int node) const;

  bool plays = false;
  std::string name;
  double seconds = 0;
  std::map<std::pair<Owner, int>, std::vector<Binding>> bindings;  ///< by record; only of properties that change
};

/// Reads the clip that `LoadOptions::animation` chooses, and writes to the properties that it names in the model.
///
/// One that never changes gets its value, and is then like any other. Transforms are set as at time 0. The rest are set
/// to their peaks, so that whatever they will ever need is loaded, and the usual checks hold for every moment.
Timeline read_timeline(Document& document, const std::optional<std::string>& wanted, std::vector<std::string>& notes);

}  // namespace cistern::io::gltf
