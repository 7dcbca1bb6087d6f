#pragma once

#include "cistern/renderer.h"
#include "scene/recorder.h"

namespace cistern {

/// A renderer's scene on the host: it takes edits, and knows which of them the last compilation allowed for.
class EditedScene {
 public:
  /// Checks it, and completes its meshes.
  explicit EditedScene(Scene scene);

  /// Its animation no longer lists the parts that were edited.
  const Scene& scene();
  /// Every part that has ever been edited.
  const Parts& edited() const { return edited_; }

  // See `Renderer`.
  void set_transforms(std::span<const Transform> transforms, Indices indices);
  void set_lights(std::span<const Light> lights, Indices indices);
  void move_lights(std::span<const Vec3> positions, Indices indices);
  void set_intensities(std::span<const Rgb> intensities, Indices indices);
  void set_material(std::uint32_t index, const Material& material);
  void set_camera(std::uint32_t index, const Camera& camera);

  /// What edits have done since its owner last reset each flag.
  struct News {
    bool world = false;
    bool cameras = false;
    bool powers = false;     ///< of lights
    bool structure = false;  ///< it must be compiled again
  } news;

  /// Makes the scene ready to compile, and says what is to be changeable.
  const Changeable& prepare();

 private:
  /// The parts of one kind.
  struct Ledger {
    std::string_view kind;
    std::vector<bool> is_animated;
    std::vector<bool> is_edited;
    std::vector<std::uint32_t>& edited;
  };

  /// Calls `check(index, value)` for all values, and then `write`, which says whether the part has changed. `note` is
  /// told of those that have, or that leave the animation.
  template <typename Value, typename Check, typename Write, typename Note>
  void edit(Ledger& ledger, std::span<const Value> values, Indices indices, Check check, Write write, Note note);
  template <typename Value, typename Check, typename Write>
  void edit_lights(std::span<const Value> values, Indices indices, Check check, Write write);
  void note_emitter(std::uint32_t index);
  void free_small_instances();
  void prune_animation();

  Scene scene_;
  Changeable changeable_;
  Parts edited_;
  Ledger instances_;
  Ledger lights_;
  Ledger materials_;
  Ledger cameras_;
  std::vector<double> extents_;  ///< by mesh
  Parts animated_;               ///< as the scene came, like `pose_at_`
  std::function<Pose(double)> pose_at_;
  bool needs_pruning_ = false;
  bool has_freed_instances_ = false;  ///< since it was compiled
  std::uint64_t spare_triangles_ = 0;
};

}  // namespace cistern
