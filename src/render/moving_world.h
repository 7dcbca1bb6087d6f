#pragma once

#include <list>

#include "render/moving_tree.h"
#include "scene/animator.h"

namespace cistern {

/// Two worlds on a device that take turns to be the present one. They share every array that no edit touches.
class MovingWorld {
 public:
  /// `first` holds the compiled scene, and `edits` are those of any moment.
  MovingWorld(Device& device, const kernel::World& first, const CompiledScene& compiled, const Tracer& tracer,
              const Rig& rig, const Edits& edits);

  const kernel::World& world() const { return worlds_[present_]; }
  size_t bytes() const { return arena_.bytes(); }

  /// Begins a film. What was rendered before has no effect on it.
  void start(Edits edits);
  /// False if nothing has changed. Otherwise the old `world()` stays whole until the next change.
  bool move(Edits edits);

 private:
  template <typename T>
  void apply(const std::vector<Edit<T>>& edits, kernel::Span<T> array);
  void apply(Edits edits);

  Device& device_;
  Arena arena_;
  std::array<kernel::World, 2> worlds_;
  kernel::uint present_ = 0;
  Edits applied_;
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
