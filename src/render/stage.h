#pragma once

#include <atomic>
#include <new>

#include "device/outlet.h"
#include "render/device_scene.h"
#include "render/edited_scene.h"

namespace cistern {

/// What a renderer and its viewports share: a scene as edited, a device, and the scene as compiled for that.
class Stage {
 public:
  Stage(Scene scene, DeviceKind kind);
  /// Throws if the renderer was moved from.
  static std::shared_ptr<Stage> of(const Renderer& renderer);

  /// Every call of the API that touches a stage does so inside this. It refuses to run two at once.
  template <typename Work>
  auto use(const Work& work) {
    const Claim claim(*this);
    try {
      return minding_memory(work);
    } catch (...) {
      was_interrupted_ = true;
      throw;
    }
  }
  template <typename Work>
  static auto minding_memory(const Work& work) {
    try {
      return work();
    } catch (const std::bad_alloc&) {
      throw Error("there is not enough memory");
    }
  }

  void cancel() noexcept;
  /// Calls `progress`, if there is one, and then throws if the work in hand has been cancelled.
  Progress watching(const Progress& progress) const;

  EditedScene& edited() { return edited_; }
  Device& device() { return *device_; }
  Outlet* outlet() { return outlet_.get(); }

  /// The compiled scene with all edits so far, which its next start or move shows. Edits leave the chances of lights as
  /// they were, so a new image that draws lights `by_power` has them worked out again.
  DeviceScene& ready(bool by_power = false);
  /// With their edits. Unlike `ready`, it leaves those of the world to gather.
  const Cameras& cameras();
  /// Grows when `ready` compiles the scene again. Plans and pipelines from before are then of no more use.
  std::uint64_t compilations() const { return compilations_; }

  /// See `cistern::shoot`. It checks the settings.
  Stats shoot(const Settings& settings, const std::optional<Frames>& frames, bool plainly, const FrameSink& sink,
              const Progress& progress);

 private:
  enum class Activity { kIdle, kBusy, kCancelled };

  class Claim {
   public:
    explicit Claim(Stage& stage);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

   private:
    Stage& stage_;
    Resource entry_;
  };

  void compile();

  EditedScene edited_;
  std::unique_ptr<Device> device_;
  std::unique_ptr<Outlet> outlet_;
  std::optional<Handover> handover_;  ///< kept in case compiling fails
  std::optional<DeviceScene> compiled_;
  std::uint64_t compilations_ = 0;
  bool was_interrupted_ = false;
  std::atomic<Activity> activity_ = Activity::kIdle;
};

}  // namespace cistern
