#include "io/gltf/timeline.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "io/choice.h"
#include "io/failure.h"
#include "io/gltf/accessors.h"
#include "io/gltf/compression.h"
#include "io/gltf/extensions.h"
#include "io/usable.h"

namespace cistern::io::gltf {
namespace {

constexpr std::uint64_t kMostValues = 200'000'000;

bool is_transform(const std::string& path) {
  return path == "translation" || path == "rotation" || path == "scale" || path.contains(kTextureTransform);
}

class Binder {
 public:
  Binder(Document& document, Timeline& timeline) : document_(document), timeline_(timeline) {}

  void bind(const std::string& text, const Sampler& sampler) {
    const Pointer pointer(text);
    Binding binding = {pointer.path, find_property(document_.model, pointer), nullptr};
    const Property& property = binding.property;
    if (property.numbers.empty()) {
      ignored_.insert(pointer.pattern);
      return;
    }
    binding.track = find_track(sampler, property.form, property.numbers.size());
    timeline_.seconds = std::max(timeline_.seconds, binding.track->end());
    binding.write(0, scratch_);
    if (!binding.track->changes()) return;
    if (!is_transform(pointer.path)) {
      for (double* number : property.numbers) {
        *number = std::clamp(binding.track->peak(), property.lowest, property.highest);
      }
    }
    timeline_.bindings[{pointer.owner, pointer.index}].push_back(std::move(binding));
  }

  [[nodiscard]] const std::set<std::string>& ignored() const { return ignored_; }

 private:
  std::shared_ptr<const Track> find_track(const Sampler& sampler, Form form, std::size_t width) {
    std::shared_ptr<const Track>& track = tracks_[{sampler.times, sampler.values, sampler.interpolation, form, width}];
    if (track) return track;
    check_limit(values_ += declared_count(document_, sampler.values), kMostValues, "animated values");
    return track = std::make_shared<const Track>(document_, sampler, form, width);
  }

  Document& document_;
  Timeline& timeline_;
  std::map<std::tuple<int, int, Interpolation, Form, std::size_t>, std::shared_ptr<const Track>> tracks_;
  std::uint64_t values_ = 0;
  std::set<std::string> ignored_;
  std::vector<double> scratch_;
};

std::vector<std::size_t> choose_clips(const Document& document, const std::string& wanted,
                                      std::vector<std::string>& notes) {
  std::vector<std::string> names(document.animations.size());
  std::ranges::transform(document.animations, names.begin(), &AnimationInfo::name);
  if (const auto named = choose("animation", wanted, names)) return {*named};
  std::vector<std::size_t> chosen = default_clips(document.clips);
  if (chosen.size() < names.size()) {
    notes.push_back(
        fmt::format("The file's {} animations overlap, so the default plays {} of them; --animation chooses one.",
                    names.size(), chosen.size()));
  }
  return chosen;
}

}  // namespace

void Binding::write(double time, std::vector<double>& scratch) const {
  scratch.resize(property.numbers.size());
  track->sample(time, scratch);
  for (std::size_t index = 0; index < scratch.size(); ++index) {
    *property.numbers[index] = std::clamp(scratch[index], property.lowest, property.highest);
  }
}

std::span<const Binding> Timeline::bindings_of(Owner owner, int index) const {
  const auto found = bindings.find({owner, index});
  return found != bindings.end() ? found->second : std::span<const Binding>();
}

bool Timeline::morphs(int node) const {
  return std::ranges::any_of(bindings_of(Owner::kNode, node), &Binding::is_weight);
}

Timeline read_timeline(Document& document, const std::optional<std::string>& wanted, std::vector<std::string>& notes) {
  if (!wanted) {
    if (!document.animations.empty())
      notes.emplace_back("The stored pose is shown; --at or --frames plays the animation.");
    return {};
  }
  const std::vector<std::size_t> chosen = choose_clips(document, *wanted, notes);
  if (chosen.empty()) return {};

  decode_meshopt(document);
  Timeline timeline;
  timeline.plays = true;
  timeline.name = document.animations[chosen.front()].name;
  Binder binder(document, timeline);
  for (const std::size_t clip : chosen) {
    for (const auto& channel : document.clips[clip]) {
      within(fmt::format("animation {}: {}", clip, channel.first), [&] { binder.bind(channel.first, channel.second); });
    }
  }
  for (const std::string& pattern : binder.ignored())
    notes.push_back(fmt::format("Animation of {} is ignored.", pattern));
  return timeline;
}

}  // namespace cistern::io::gltf
