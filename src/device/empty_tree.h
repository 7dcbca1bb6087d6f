#pragma once

#include "device/tree_builder.h"
#include "kernel/world/tree_nodes.h"

namespace cistern {

/// A root without children. A triangle of no area would not do instead: rays can hit it where a driver fuses products.
inline Tree empty_tree() {
  const kernel::Branch none = {kernel::empty_box(), kernel::kNone};
  return {{kernel::node_of(none, none, none, none)}, {}};
}

}  // namespace cistern
