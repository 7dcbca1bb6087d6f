#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <memory>
#include <mutex>

#include "cistern/renderer.h"

// The GIL, Ctrl-C, and threads that share an object.
namespace cistern::python {

namespace nb = nanobind;

class WithoutGil {
 public:
  WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

  /// Takes the GIL back for a while, on the same thread.
  void in_python(const std::function<void()>& work);

  /// Calls `callback` unless it is None, and lets Python's signal handlers run and raise.
  Progress progress(nb::handle callback);

 private:
  PyThreadState* thread_;
};

template <typename Work>
auto without_gil(Work work) {
  const WithoutGil released;
  return work();
}

/// A thread that asks again, from a callback, gets through, and the library refuses it.
using Turns = std::recursive_timed_mutex;

/// Waits for the threads that are ahead, or for Ctrl-C. It holds the GIL when it returns, but not while it waits.
std::unique_lock<Turns> take_turn(Turns& turns);

/// An object of the library that threads take turns to use.
template <typename T>
struct Shared {
  /// Runs `work`, which may take the `WithoutGil`.
  template <typename Work>
  auto run(Work work) {
    const auto turn = take_turn(*turns);
    WithoutGil released;
    if constexpr (std::is_invocable_v<Work, T&>) {
      return work(*object);
    } else {
      return work(*object, released);
    }
  }

  std::unique_ptr<T> object;
  std::shared_ptr<Turns> turns = std::make_shared<Turns>();
};

}  // namespace cistern::python
