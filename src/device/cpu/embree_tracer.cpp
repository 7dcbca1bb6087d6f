#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "device/cpu/cpu_device.h"
#include "device/embree.h"
#include "kernel/world/trace.h"

namespace cistern {
namespace {

using namespace kernel;

/// One Embree geometry for each instance that stands still, with the instance's number.
struct EmbreeScene {
  std::vector<TreeTriangle> faces;
  std::vector<uint> counting;         ///< 0, 1, 2...: every geometry's indices
  std::vector<uint> first_triangles;  ///< by instance
  std::atomic<ssize_t> bytes = 0;
  EmbreeHandle<RTCDeviceTy> device = open_embree();
  EmbreeHandle<RTCSceneTy> scene = {rtcNewScene(device.get()), rtcReleaseScene};
};

#if RTC_VERSION_MAJOR >= 4
using Context = RTCRayQueryContext;
void initialise(Context& context) { rtcInitRayQueryContext(&context); }
template <typename Arguments>
Arguments arguments_for(Context& context, void (*initialise_arguments)(Arguments*)) {
  Arguments arguments;
  initialise_arguments(&arguments);
  arguments.context = &context;
  return arguments;
}
void intersect(RTCScene scene, Context& context, RTCRayHit& ray) {
  auto arguments = arguments_for(context, rtcInitIntersectArguments);
  rtcIntersect1(scene, &ray, &arguments);
}
void occlude(RTCScene scene, Context& context, RTCRay& ray) {
  auto arguments = arguments_for(context, rtcInitOccludedArguments);
  rtcOccluded1(scene, &ray, &arguments);
}
#else
using Context = RTCIntersectContext;
void initialise(Context& context) { rtcInitIntersectContext(&context); }
void intersect(RTCScene scene, Context& context, RTCRayHit& ray) { rtcIntersect1(scene, &context, &ray); }
void occlude(RTCScene scene, Context& context, RTCRay& ray) { rtcOccluded1(scene, &context, &ray); }
#endif

/// Embree hands the context to the filter, which finds the rest behind it.
struct RayContext : Context {
  RayContext(const World& world, const Ray& ray) : Context(), world(world), ray(ray) { initialise(*this); }

  const EmbreeScene& embree() const { return *static_cast<const EmbreeScene*>(world.native); }
  Hit hit_of(const RTCHit& hit) const {
    return {hit.geomID, embree().first_triangles[hit.geomID] + hit.primID, {hit.u, hit.v}};
  }
  RTCRay embree_ray() const {
    const auto [o, d] = std::pair(ray.origin, ray.direction);
    return {o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, ray.reach, ~0U, 0, 0};
  }

  const World& world;
  const Ray& ray;
};

void filter(const RTCFilterFunctionNArguments* arguments) {
  const auto& context = static_cast<const RayContext&>(*arguments->context);
  const auto& hit = *reinterpret_cast<const RTCHit*>(arguments->hit);  // rays come singly
  const uint flags = static_cast<const TreeTriangle*>(arguments->geometryUserPtr)->flags;
  const bool wound_clockwise = dot(float3(hit.Ng_x, hit.Ng_y, hit.Ng_z), context.ray.direction) > 0;
  if (!accepts(context.world, context.ray, context.hit_of(hit), flags, wound_clockwise)) arguments->valid[0] = 0;
}

void attach(EmbreeScene& embree, TreeTriangle* first, size_t count) {
  const EmbreeHandle<RTCGeometryTy> handle(rtcNewGeometry(embree.device.get(), RTC_GEOMETRY_TYPE_TRIANGLE),
                                           rtcReleaseGeometry);
  RTCGeometry geometry = handle.get();
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, first, 0, sizeof(TreeTriangle) / 3,
                             3 * count);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, embree.counting.data(), 0,
                             sizeof(Triangle), count);
  rtcSetGeometryUserData(geometry, first);
  const bool see_through = (first->flags & kSeeThrough) != 0;
  if (see_through || (first->flags & kDoubleSided) == 0) rtcSetGeometryIntersectFilterFunction(geometry, filter);
  if (see_through) rtcSetGeometryOccludedFilterFunction(geometry, filter);
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(embree.scene.get(), geometry, first->instance);
  embree.first_triangles.resize(first->instance + 1);
  embree.first_triangles.back() = first->triangle;
}

}  // namespace

Tracer CpuDevice::make_tracer(std::vector<TreeTriangle> faces, size_t spare, World& world) {
  const auto embree = std::make_shared<EmbreeScene>();
  embree->faces = std::move(faces);
  const auto count_bytes = [](void* total, ssize_t bytes, bool /*after*/) {
    *static_cast<std::atomic<ssize_t>*>(total) += bytes;
    return true;
  };
  rtcSetDeviceMemoryMonitorFunction(embree->device.get(), count_bytes, &embree->bytes);

  std::vector<size_t> counts;
  for (size_t i = 0; i < embree->faces.size(); ++i) {
    if (i == 0 || embree->faces[i].instance != embree->faces[i - 1].instance) counts.push_back(0);
    counts.back() += 1;
  }
  embree->counting.resize(counts.empty() ? 0 : 3 * std::ranges::max(counts) + 1);
  std::iota(embree->counting.begin(), embree->counting.end(), 0U);
  TreeTriangle* first = embree->faces.data();
  for (const size_t count : counts) attach(*embree, std::exchange(first, first + count), count);

  rtcSetSceneFlags(embree->scene.get(), RTC_SCENE_FLAG_ROBUST);
  rtcCommitScene(embree->scene.get());
  check_embree(embree->device.get());
  world.native = embree.get();
  Tracer tracer = upload_tree({}, spare, world);
  tracer.resources.push_back(embree);
  tracer.bytes += size_t(embree->bytes) + embree->faces.size() * sizeof(TreeTriangle);
  return tracer;
}

Hit kernel::closest_hit(const World& world, const Ray& ray) {
  RayContext context(world, ray);
  RTCRayHit found = {context.embree_ray(), {}};
  found.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  intersect(context.embree().scene.get(), context, found);
  if (world.tree_roots.x != kNone) {
    Ray shorter = ray;
    shorter.reach = found.ray.tfar;
    if (const Hit moving = traverse_tree(world, shorter, false); moving.instance != kNone) return moving;
  }
  return found.hit.geomID == RTC_INVALID_GEOMETRY_ID ? Hit{kNone, kNone, {0, 0}} : context.hit_of(found.hit);
}

bool kernel::is_blocked(const World& world, const Ray& ray) {
  RayContext context(world, ray);
  RTCRay segment = context.embree_ray();
  occlude(context.embree().scene.get(), context, segment);
  return segment.tfar < 0 || (world.tree_roots.x != kNone && traverse_tree(world, ray, true).instance != kNone);
}

}  // namespace cistern
