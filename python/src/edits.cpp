#include <utility>

#include "bindings.h"
#include "values.h"

namespace cistern::python {
namespace {

/// One of a scene's lists. Edits never change its length.
template <typename T>
struct List {
  std::vector<T> Scene::* parts;
  const char* name;

  std::size_t size(SharedRenderer& self) const {
    const auto turn = take_turn(*self.turns);
    return (self.object->scene().*parts).size();
  }

  std::uint32_t check(std::int64_t index, std::size_t size) const {
    if (index >= 0 && std::cmp_less(index, size)) return std::uint32_t(index);
    fail(PyExc_IndexError, "there is no {} {}: the scene has {}", name, index, size);
  }

  std::uint32_t index(SharedRenderer& self, nb::handle value) const {
    return check(*array_of<std::int64_t>(value, "the index", {}).data(), size(self));
  }

  T get(SharedRenderer& self, nb::handle value) const {
    const std::uint32_t at = index(self, value);
    return self.run([&](Renderer& renderer) { return (renderer.scene().*parts)[at]; });
  }

  void set(SharedRenderer& self, nb::handle value, nb::handle part,
           void (Renderer::*edit)(std::uint32_t, const T&)) const {
    const std::uint32_t at = index(self, value);
    const T edited = read<T>(part, {"", name, ""});
    self.run([&](Renderer& renderer) { (renderer.*edit)(at, edited); });
  }
};

constexpr List<Instance> kInstances = {&Scene::instances, "instance"};
constexpr List<Light> kLights = {&Scene::lights, "light"};
constexpr List<Material> kMaterials = {&Scene::materials, "material"};
constexpr List<Camera> kCameras = {&Scene::cameras, "camera"};

/// The parts that an array of values is for.
class Selection {
 public:
  template <typename T>
  Selection(SharedRenderer& self, const List<T>& list, nb::handle indices) : count_(list.size(self)) {
    if (indices.is_none()) return;
    const auto array = array_of<std::int64_t>(indices, "indices", {kAny});
    auto& chosen = chosen_.emplace();
    chosen.reserve(array.size());
    for (const std::int64_t index : rows_in<std::int64_t>(array)) chosen.push_back(list.check(index, count_));
    count_ = chosen.size();
  }

  std::size_t count() const { return count_; }
  Indices indices() const { return chosen_ ? Indices(*chosen_) : std::nullopt; }

 private:
  std::size_t count_;
  std::optional<std::vector<std::uint32_t>> chosen_;
};

/// The values are copied, since another thread could change the array after the library has checked it.
void edit_lights(SharedRenderer& self, nb::handle values, const char* name, nb::handle indices,
                 void (Renderer::*edit)(std::span<const Vec3>, Indices)) {
  const Selection lights(self, kLights, indices);
  const auto rows = copy_rows<Vec3>(array_of<float>(values, name, {lights.count(), 3}));
  self.run([&](Renderer& renderer) { (renderer.*edit)(rows, lights.indices()); });
}

void set_transforms(SharedRenderer& self, nb::handle values, nb::handle indices) {
  const Selection instances(self, kInstances, indices);
  const auto array = array_of<double>(values, "transforms", {instances.count(), 4, 4});
  std::vector<Transform> transforms(instances.count());
  for (std::size_t i = 0; i < transforms.size(); ++i) transforms[i] = to_transform(array.data() + 16 * i, "transforms");
  self.run([&](Renderer& renderer) { renderer.set_transforms(transforms, instances.indices()); });
}

}  // namespace

void bind_edits(nb::class_<SharedRenderer>& renderer) {
  using Self = SharedRenderer&;
  using Value = nb::handle;
  define(renderer, "set_transforms", set_transforms);
  define(renderer, "move_lights", [](Self self, Value positions, Value indices) {
    edit_lights(self, positions, "positions", indices, &Renderer::move_lights);
  });
  define(renderer, "set_intensities", [](Self self, Value intensities, Value indices) {
    edit_lights(self, intensities, "intensities", indices, &Renderer::set_intensities);
  });
  define(renderer, "set_transform", [](Self self, Value index, Value matrix) {
    const std::uint32_t at = kInstances.index(self, index);
    const auto transform = read<Transform>(matrix, {"", "transform", ""});
    self.run([&](Renderer& edited) { edited.set_transform(at, transform); });
  });
  define(renderer, "set_light",
         [](Self self, Value index, Value part) { kLights.set(self, index, part, &Renderer::set_light); });
  define(renderer, "set_material",
         [](Self self, Value index, Value part) { kMaterials.set(self, index, part, &Renderer::set_material); });
  define(renderer, "set_camera",
         [](Self self, Value index, Value part) { kCameras.set(self, index, part, &Renderer::set_camera); });
  define(renderer, "get_instance", [](Self self, Value index) { return kInstances.get(self, index); });
  define(renderer, "get_light", [](Self self, Value index) { return kLights.get(self, index); });
  define(renderer, "get_material", [](Self self, Value index) { return kMaterials.get(self, index); });
  define(renderer, "get_camera", [](Self self, Value index) { return kCameras.get(self, index); });
}

}  // namespace cistern::python
