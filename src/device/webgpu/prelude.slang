// What the kernels ask of a device, for Slang. `kernel/math/platform.h` is the same for g++ and nvcc.

// All of a pass's arrays lie in these few bindings.
[vk::binding(0)] ByteAddressBuffer arguments;
[vk::binding(1)] ByteAddressBuffer scene_heap;
[vk::binding(2)] RWByteAddressBuffer frame_heap;
[vk::binding(3)] RWStructuredBuffer<Atomic<uint>> counter_heap;

// The arguments are the first job, the number of jobs, and from byte 16 the pass. Slang 2026.14 crashes if it can see a
// large struct go from a load straight into a call.
[noinline] T load_pass<T>() { return arguments.Load<T>(16); }

enum Heap : uint { kScene, kFrame }

struct Span<T> {
  Heap heap;
  uint offset;

  __subscript(uint index)->T {
    get {
      let address = offset + index * uint(sizeof(T));
      if (heap == Heap::kScene) return scene_heap.Load<T>(address);
      return frame_heap.Load<T>(address);
    }
  }
}

struct MutableSpan<T> {
  Heap heap;
  uint offset;

  __subscript(uint index)->T {
    get { return frame_heap.Load<T>(offset + index * uint(sizeof(T))); }
  }
  void store(uint index, T value) { frame_heap.Store<T>(offset + index * uint(sizeof(T)), value); }
}

struct Counters {
  uint2 first;

  uint read(uint index) { return counter_heap[first.x + index].load(); }
  uint fetch_and_increment(uint index) { return counter_heap[first.x + index].add(1); }
}

typealias NativeScene = uint2;

uint active_lanes() { return 1; }
float latest_or_zero(float a, float b, float c) { return max(max(a, b), max(c, 0.0)); }
float earliest(float a, float b, float c) { return min(min(a, b), c); }
float unfused_product(float a, float b) { return fma(a, b, 0.0); }
