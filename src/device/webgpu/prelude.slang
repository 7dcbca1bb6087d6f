// What the kernels ask of a device, for Slang. `kernel/math/platform.h` is the same for g++ and nvcc.

// These are WGSL that `shader.cpp` writes to suit the adapter. A word is 4 bytes of the heap, and a quad is 16.
uint word_at(uint2 pointer) { __intrinsic_asm "word_at($0)"; }
uint load_word(uint word) { __intrinsic_asm "load_word($0)"; }
uint4 load_quad(uint quad) { __intrinsic_asm "load_quad($0)"; }
uint load_scene_word(uint word) { __intrinsic_asm "load_scene_word($0)"; }
uint4 load_scene_quad(uint quad) { __intrinsic_asm "load_scene_quad($0)"; }
void store_word(uint word, uint value) { __intrinsic_asm "store_word($0, $1)"; }
void store_quad(uint quad, uint4 value) { __intrinsic_asm "store_quad($0, $1)"; }
uint read_counter(uint word) { __intrinsic_asm "atomicLoad(&counters[$0])"; }
uint increment_counter(uint word) { __intrinsic_asm "atomicAdd(&counters[$0], 1u)"; }
uint4 argument_quad(uint quad) { __intrinsic_asm "arguments[$0]"; }

// See `Launch` in `shader.h`.
uint first_job() { return argument_quad(0).x; }
uint end_job() { return argument_quad(0).y; }
uint jobs_per_thread() { return argument_quad(0).z; }
uint next_job() { return first_job() + increment_counter(0); }

// It follows a `Launch`. Slang 2026.14 crashes if it can see a large struct go from a load straight into a call.
[noinline] T load_pass<T>() {
  uint words[sizeof(T) / 4];
  [ForceUnroll] for (int i = 0; i < sizeof(T) / 4; ++i) words[i] = argument_quad(1 + i / 4)[i % 4];
  return reinterpret<T>(words);
}

// An array of records that are whole quads starts on a quad.
T load<T, let kOfScene : bool>(uint2 array, uint index) {
  uint words[sizeof(T) / 4];
  if (sizeof(T) % 16 == 0) {
    let first = word_at(array) / 4 + index * uint(sizeof(T) / 16);
    [ForceUnroll] for (int i = 0; i < sizeof(T) / 16; ++i) {
      uint4 quad;
      if (kOfScene) quad = load_scene_quad(first + i);
      else quad = load_quad(first + i);
      [ForceUnroll] for (int j = 0; j < 4; ++j) words[4 * i + j] = quad[j];
    }
  } else {
    let first = word_at(array) + index * uint(sizeof(T) / 4);
    [ForceUnroll] for (int i = 0; i < sizeof(T) / 4; ++i) {
      if (kOfScene) words[i] = load_scene_word(first + i);
      else words[i] = load_word(first + i);
    }
  }
  return reinterpret<T>(words);
}

// What a function takes for a `Span`.
interface AnySpan<T> {
  __subscript(uint index)->T { get; }
}

// One of a `World`'s. Most loads are from these, and the scene seldom needs as many pages as the frame.
struct SceneSpan<T> : AnySpan<T> {
  uint2 data;

  __subscript(uint index)->T {
    get { return load<T, true>(data, index); }
  }
}

struct Span<T> : AnySpan<T> {
  uint2 data;

  __subscript(uint index)->T {
    get { return load<T, false>(data, index); }
  }
}

struct MutableSpan<T> {
  uint2 data;

  __subscript(uint index)->T {
    get { return load<T, false>(data, index); }
  }

  void store(uint index, T value) {
    let words = reinterpret<uint[sizeof(T) / 4]>(value);
    if (sizeof(T) % 16 == 0) {
      let first = word_at(data) / 4 + index * uint(sizeof(T) / 16);
      [ForceUnroll] for (int i = 0; i < sizeof(T) / 16; ++i)
        store_quad(first + i, uint4(words[4 * i], words[4 * i + 1], words[4 * i + 2], words[4 * i + 3]));
    } else {
      let first = word_at(data) + index * uint(sizeof(T) / 4);
      [ForceUnroll] for (int i = 0; i < sizeof(T) / 4; ++i) store_word(first + i, words[i]);
    }
  }
}

struct Counters {
  uint2 data;

  uint read(uint index) { return read_counter(word_at(data) + index); }
  uint fetch_and_increment(uint index) { return increment_counter(word_at(data) + index); }
}

typealias NativeScene = uint2;

// Core WebGPU cannot count them.
uint active_lanes() { return 1; }
bool many_wait(uint lanes) { return true; }
float latest_or_zero(float a, float b, float c) { return max(max(a, b), max(c, 0.0)); }
float earliest(float a, float b, float c) { return min(min(a, b), c); }
// A driver may drop a literal 0, and then fuse the product with what follows.
float unfused_product(float a, float b) { return fma(a, b, asfloat(argument_quad(0).w)); }
