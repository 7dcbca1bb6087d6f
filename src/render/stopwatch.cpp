#include "render/stopwatch.h"

#include <algorithm>
#include <numeric>

namespace cistern {
namespace {

/// Later frames are not recorded, so that memory does not grow with the render.
constexpr size_t kMostFrames = 4096;

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

void Stopwatch::lap(const std::string& stage) {
  device_.mark_time();
  auto found = std::ranges::find(stages_, stage, &Stage::name);
  if (found == stages_.end())
    found = stages_.insert(laps_.empty() ? stages_.begin() : std::next(laps_.back()), {stage, {}});
  laps_.push_back(found);
  if (on_lap) on_lap();
}

void Stopwatch::finish_frame(bool shown) {
  const auto intervals = device_.finish();
  const double total = std::accumulate(intervals.begin(), intervals.end(), 0.0);
  if (shown) slowest_ = std::max(slowest_, total);
  if (shown && frames_.size() < kMostFrames) {
    frames_.push_back(total);
    for (Stage& stage : stages_) stage.times.resize(frames_.size());
    for (size_t i = 0; i < laps_.size(); ++i) laps_[i]->times.back() += intervals[i];
  }
  laps_.clear();
}

void Stopwatch::report(Stats& stats) const {
  stats.frame_ms = median(frames_);
  stats.slowest_frame_ms = slowest_;
  for (const Stage& stage : stages_) stats.passes.push_back({stage.name, median(stage.times)});
}

}  // namespace cistern
