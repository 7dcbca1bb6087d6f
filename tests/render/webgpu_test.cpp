#include <numeric>

#include "cistern/error.h"
#include "device/passes.h"
#include "device/webgpu/native/connection.h"
#include "device/webgpu/webgpu_device.h"
#include "render/devices.h"
#include "render/take.h"

// What is particular to WebGPU. The tests of `OnDevice` and `OnGpu` judge its images.
namespace cistern::test {
namespace {

using kernel::uint;
using namespace webgpu;

/// As if the adapter's limits were these. One that is `unlike` also takes the other way wherever there are two.
std::unique_ptr<Device> limited_to(std::uint64_t page_bytes, uint pages, bool unlike = false) {
  auto gpu = open_gpu(AdapterKind::kSoftware);
  gpu->adapter.page_bytes = page_bytes;
  gpu->adapter.most_pages = pages;
  if (unlike) {
    gpu->adapter.stores_components = false;
    gpu->adapter.kind = gpu->adapter.kind == AdapterKind::kSoftware ? AdapterKind::kDiscrete : AdapterKind::kSoftware;
  }
  return std::make_unique<WebGpuDevice>(std::move(gpu));
}

void run(Gpu& gpu, const std::string& wgsl) {
  const std::array<std::byte, 16> arguments = {};
  gpu.dispatch(gpu.compile(wgsl), arguments, 1);
  gpu.finish();
}

std::vector<uint> counting(size_t count) {
  std::vector<uint> numbers(count);
  std::ranges::iota(numbers, 1U);
  return numbers;
}

TEST(WebGpu, MemoryKeepsItsContentsAsTheHeapGrowsOverSeveralBuffers) {
  const auto device = limited_to(8192, 7);
  const Resource first = device->allocate(2000);
  device->upload_all(first.get(), counting(500));
  const Resource second = device->allocate(12000);
  device->upload_all(second.get(), counting(3000));
  device->clear(static_cast<uint*>(second.get()) + 100, 8000);

  auto expected = counting(3000);
  std::fill_n(expected.begin() + 100, 2000, 0);
  EXPECT_EQ(device->download_all<uint>(first.get(), 500), counting(500));
  EXPECT_EQ(device->download_all<uint>(second.get(), 3000), expected);
}

TEST(WebGpu, ReleasedMemoryIsUsedAgain) {
  const auto device = limited_to(8192, 2);
  Resource first = device->allocate(4096);
  const Resource second = device->allocate(8192);
  EXPECT_EQ(device->free_memory(), 0);
  EXPECT_THROW(device->allocate(4), Error);
  const void* place = first.get();
  first.reset();
  EXPECT_EQ(device->allocate(4096).get(), place);
}

TEST(WebGpu, ALaunchOfSeveralDispatchesRunsEveryJob) {
  constexpr uint kWords = 5'000'001;  // more than one dispatch may have, on any adapter
  const auto device = limited_to(64 << 20, 1);
  auto edit = counting(kWords + 1);
  edit.back() = 0;
  const Resource from = device->allocate(4 * edit.size());
  const Resource to = device->allocate(4 * edit.size());
  device->upload_all(from.get(), edit);
  device->launch(kernel::EditPass{{static_cast<uint*>(from.get())}, {static_cast<uint*>(to.get())}, kWords, kWords + 1},
                 kWords);
  EXPECT_TRUE(device->download_all<uint>(to.get(), kWords + 1) == edit);
}

TEST(WebGpu, AnImageDoesNotDependOnTheAdaptersLimits) {
  Scene lit;
  shapes::add(lit, ground(2), matte(kWhite));
  shapes::add(lit, shapes::box({-0.5F, 0.3F, -0.5F}, {0.5F, 0.8F, 0.5F}), lamp({5, 5, 5}));
  lit.cameras.push_back(orthographic_camera({1, 2, 3}, {0, 0, 0}, 1));
  const Settings settings = small_settings(Method::kReference, 128);
  const auto render = [&](Device& device, size_t& bytes) {
    DeviceScene scene(device, lit);
    Image result;
    const auto keep = [&](uint /*number*/, Image image) { result = std::move(image); };
    bytes = size_t(1e6 * shoot(device, scene, settings, {}, false, keep, {}).peak_memory_mb);
    return result.pixels;
  };
  size_t bytes = 0;
  const auto whole = render(*limited_to(64 << 20, 1), bytes);
  const auto paged = render(*limited_to(bytes * 2 / 3, 2, true), bytes);
  // The two are different shaders, which may round differently and so choose another sample now and then.
  size_t alike = 0;
  for (size_t i = 0; i < whole.size(); ++i) alike += std::abs(whole[i][1] - paged[i][1]) < 1e-3F * whole[i][1] + 1e-6F;
  EXPECT_GT(alike, whole.size() * 99 / 100);
  EXPECT_GT(mean_colour({128, 128, paged})[1], 0.1);
}

TEST(WebGpu, ASceneTooLargeForTheAdapterIsRefused) {
  const auto device = limited_to(8192, 1);
  try {
    const DeviceScene scene(*device, showroom());
    FAIL();
  } catch (const Error& error) {
    EXPECT_TRUE(std::string_view(error.what()).starts_with("the scene needs")) << error.what();
  }
}

TEST(WebGpu, AnInvalidShaderIsAnErrorAndTheDeviceGoesOn) {
  const auto gpu = open_gpu(AdapterKind::kSoftware);
  gpu->grow(0, 8192);
  EXPECT_THROW(run(*gpu, "fn main( {"), Error);
  EXPECT_NO_THROW(run(*gpu, "@compute @workgroup_size(1) fn main() {}"));
}

TEST(WebGpu, ALostDeviceIsAnErrorAndTheNextRendererWorks) {
  const Settings settings = small_settings(Method::kReference);
  Renderer renderer(showroom(), DeviceKind::kWebGpu);
  const Image before = renderer.render(settings).image;
  WGPUDevice device = Connection::shared(AdapterKind::kSoftware).device();
  try {
    renderer.render(settings, [&](double /*done*/) { wgpuDeviceDestroy(device); });
    FAIL();
  } catch (const Error& error) {
    EXPECT_TRUE(std::string_view(error.what()).starts_with("WebGPU has lost")) << error.what();
  }
  EXPECT_THROW(renderer.render(settings), Error);
  EXPECT_EQ(Renderer(showroom(), DeviceKind::kWebGpu).render(settings).image.pixels, before.pixels);
}

TEST(WebGpu, EveryPassIsValidWgsl) {
  const auto gpu = open_gpu(AdapterKind::kSoftware);
  Heap heap(*gpu);
  heap.allocate(256);
  for (const auto& [pass, tiers] : kShaders) {
    for (size_t tier = 0; tier < tiers.size(); ++tier) {
      // A driver takes long to compile a pass, so it gets an entry point that calls none of it.
      std::string wgsl = complete_shader(pass, {.tier = kernel::Tier(tier)}, heap, gpu->adapter);
      wgsl.replace(wgsl.find("fn main("), 7, "fn unused");
      EXPECT_NO_THROW(run(*gpu, wgsl + "@compute @workgroup_size(1) fn main() {}")) << pass.name();
    }
  }
}

TEST(WebGpu, AutoNeverTakesASoftwareAdapter) {
  const bool is_software = open_gpu(AdapterKind::kSoftware)->adapter.kind == AdapterKind::kSoftware;
  std::string reason;
  EXPECT_EQ(open_webgpu(false, reason) == nullptr, is_software);
  const std::string taken = Renderer(Scene()).render(small_settings(Method::kReference)).stats.device;
  EXPECT_FALSE(is_software && taken.ends_with("(WebGPU)")) << taken;
}

}  // namespace
}  // namespace cistern::test
