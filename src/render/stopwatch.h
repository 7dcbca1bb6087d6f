#pragma once

#include <list>
#include <string>
#include <vector>

#include "cistern/renderer.h"
#include "device/device.h"

namespace cistern {

/// Times the stages of frames by the device's own clock.
class Stopwatch {
 public:
  explicit Stopwatch(Device& device) : device_(device) {}

  /// Does nothing if the frame has laps already.
  void start_frame() {
    if (laps_.empty()) device_.mark_time();
  }
  /// Charges the work since the last call to `stage`, which may come several times in a frame.
  void lap(const std::string& stage);
  /// Waits for the frame. Its times count if it is `shown`.
  void finish_frame(bool shown);

  /// Is called after each lap, if it is set.
  std::function<void()> on_lap;

  /// Fills in the medians.
  void report(Stats& stats) const;
  /// Forgets the frames so far. Call it between frames.
  void reset() {
    stages_.clear();
    frames_.clear();
    slowest_ = 0;
  }

 private:
  struct Stage {
    std::string name;
    std::vector<double> times;  ///< by frame
  };

  Device& device_;
  std::list<Stage> stages_;
  std::vector<std::list<Stage>::iterator> laps_;  ///< this frame's
  std::vector<double> frames_;
  double slowest_ = 0;
};

}  // namespace cistern
