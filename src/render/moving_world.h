#pragma once

#include <list>

#include "render/moving_tree.h"
#include "scene/recorder.h"
#include "scene/rig.h"

namespace cistern {

/// Two worlds on a device that take turns to be the present one. They share every array that no edit touches.
class MovingWorld {
 public:
  /// `first` holds the compiled scene, and `edits` are as many as there can be at once.
  MovingWorld(Device& device, const kernel::World& first, const CompiledScene& compiled, const Tracer& tracer,
              const Rig& rig, const Edits& edits);

  const kernel::World& world() const { return worlds_[present_]; }
  /// As it was before the last `move`, unless it has been started since.
  const kernel::World& last_world() const { return worlds_[1 - present_]; }
  size_t bytes() const { return arena_.bytes(); }

  /// Records that win over those of every pose, to be changed before the next `start` or `move`. None may be dropped.
  Edits& overrides() {
    has_new_overrides_ = true;
    return overrides_;
  }

  // Both are false if nothing has changed.
  /// Begins a film. What was rendered before has no effect on it.
  bool start(Edits edits);
  bool move(Edits edits);

 private:
  template <typename T>
  void apply(const std::vector<Edit<T>>& edits, kernel::Span<T> array);
  void apply_records(const Edits& edits);
  void apply(Edits edits);

  Device& device_;
  Arena arena_;
  std::array<kernel::World, 2> worlds_;
  kernel::uint present_ = 0;
  Edits applied_;
  Edits overrides_;
  bool has_new_overrides_ = false;
  bool has_moved_ = true;  ///< since `start`
  std::list<Buffer<std::byte>> second_arrays_;
  Buffer<kernel::uint> staged_;
  Buffer<kernel::RestCorner> rest_;
  Buffer<kernel::MorphOffset> offsets_;
  Buffer<kernel::Influence> influences_;
  Buffer<float> weights_;
  Buffer<kernel::Joint> joints_;
  std::unique_ptr<MovingTree> faces_;
  std::unique_ptr<MovingTree> lights_;
};

}  // namespace cistern
