#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/gltf/document.h"
#include "io/gltf/hierarchy.h"
#include "io/gltf/timeline.h"

namespace cistern::io::gltf {

/// One primitive in one pose, which becomes one `Mesh`.
struct Part {
  int mesh;  ///< in the file
  tinygltf::Primitive* primitive;
  int skin;  ///< with one, the part is in world space
  const std::vector<double>* morph_weights;
  bool morphs;  ///< those weights change, and so they are its node's own
};

/// A node that shows a run of parts.
struct Placement {
  int node;
  std::uint32_t first_part;
  std::uint32_t part_count;
};

/// What there is to load. Nodes that pose a mesh alike share its parts.
struct Plan {
  std::vector<Part> parts;
  std::vector<Placement> placements;
};

/// Works from declared counts alone, so that a scene beyond `limits` fails before any geometry is read. The plan points
/// into the document.
Plan make_plan(Document& document, const Hierarchy& hierarchy, const Timeline& timeline,
               std::vector<std::string>& notes);

}  // namespace cistern::io::gltf
