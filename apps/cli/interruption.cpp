#include "cli/interruption.h"

#include <atomic>
#include <csignal>

namespace cistern::cli {
namespace {

std::atomic<int> received = 0;

}  // namespace

void defer_interruptions() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int number) { received = number; });
}

void throw_if_interrupted() {
  if (received != 0) throw Interrupted(received);
}

}  // namespace cistern::cli
