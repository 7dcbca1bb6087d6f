#include "render/device_scene.h"

#include <span>
#include <utility>

#include "render/memory.h"

namespace cistern {

DeviceScene::DeviceScene(Device& device, const Scene& scene, CompiledScene compiled)
    : cameras_(scene, compiled),
      shift_(compiled.shift),
      tier_(compiled.tier),
      has_large_lights_(compiled.has_large_lights) {
  compiled.world([&](const auto& array) {
    array_bytes_ += Arena::aligned(std::span(array).size_bytes());
    return array.data();
  });
  require_memory(device, array_bytes_, "the scene");
  arrays_ = device.allocate(array_bytes_);

  auto* next = static_cast<std::byte*>(arrays_.get());
  world_ = compiled.world([&]<typename T>(const std::vector<T>& array) {
    const size_t bytes = std::span(array).size_bytes();
    if (bytes > 0) device.upload(next, array.data(), bytes);
    return reinterpret_cast<const T*>(std::exchange(next, next + Arena::aligned(bytes)));
  });
  tracer_ = device.make_tracer(std::move(compiled.faces), world_);
}

}  // namespace cistern
