#include "turn.h"

#include <cxxabi.h>
#include <unistd.h>

#include <chrono>

namespace cistern::python {
namespace {

using Clock = std::chrono::steady_clock;
/// Seldom enough that a wait for the GIL, which may take 5 ms, costs little.
constexpr std::chrono::milliseconds kSignalInterval(100);

/// At exit, Python before 3.14 ends a daemon thread that wants the GIL by unwinding it, which would abort the process
/// from within a destructor. Such a thread sleeps instead, as in later versions.
template <typename Work>
void or_sleep(const Work& work) {
  try {
    work();
  } catch (const abi::__forced_unwind&) {
    for (;;) pause();
  }
}

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

}  // namespace

WithoutGil::WithoutGil() : thread_(PyEval_SaveThread()) {}

WithoutGil::~WithoutGil() {
  or_sleep([&] { PyEval_RestoreThread(thread_); });
}

void WithoutGil::in_python(const std::function<void()>& work) {
  or_sleep([&] { PyEval_RestoreThread(thread_); });
  const std::unique_ptr<PyThreadState, void (*)(PyThreadState*)> held(thread_, [](auto*) { PyEval_SaveThread(); });
  or_sleep(work);
}

Progress WithoutGil::progress(nb::handle callback) {
  return [this, callback, due = Clock::now() + kSignalInterval](double done) mutable {
    if (callback.is_none() && Clock::now() < due) return;
    in_python([&] {
      check_signals();
      if (!callback.is_none()) callback(done);
    });
    due = Clock::now() + kSignalInterval;
  };
}

std::unique_lock<Turns> take_turn(Turns& turns) {
  std::unique_lock turn(turns, std::try_to_lock);
  while (!turn) {
    check_signals();
    const WithoutGil released;
    if (turn.try_lock_for(kSignalInterval)) break;
  }
  return turn;
}

}  // namespace cistern::python
