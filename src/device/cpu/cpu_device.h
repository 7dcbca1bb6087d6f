#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <chrono>

#include "device/device.h"
#include "kernel/world/trace.h"

namespace cistern {

class CpuDevice final : public Device {
 public:
  std::string name() const override;
  bool is_gpu() const override { return false; }
  size_t free_memory() const override;
  Resource allocate(size_t bytes) override;
  void upload(void* to, const void* from, size_t bytes) override;
  void download(void* to, const void* from, size_t bytes) override { upload(to, from, bytes); }
  void clear(void* memory, size_t bytes) override;
  void specialise(kernel::Tier tier) override;
  Tracer make_tracer(std::vector<kernel::TreeTriangle> faces, size_t spare, kernel::World& world) override;
  void mark_time() override { marks_.push_back(std::chrono::steady_clock::now()); }
  std::vector<double> finish() override;

  /// Compiles a `kernel::List` of passes for the CPU.
  template <kernel::Tier kTier = kernel::Tier::kFull, typename List>
  void add_passes(List passes) {
    enrol(passes, [](const auto& pass, kernel::uint jobs) {
      tbb::parallel_for(Jobs(0, jobs, 128), [&](const Jobs& range) { run_jobs<kTier>(pass, range); });
    });
  }

 private:
  using Jobs = tbb::blocked_range<kernel::uint>;

  /// Enrols every pass. Each tier has a file of its own.
  template <kernel::Tier>
  void add_tier();

  /// Its tier keeps it apart from the same pass in the other files.
  template <kernel::Tier, typename Pass>
  [[gnu::flatten]] static void run_jobs(const Pass& pass, const Jobs& jobs) {
    for (kernel::uint job = jobs.begin(); job < jobs.end(); ++job) {
      if constexpr (Stepped<Pass>) {
        if (!pass.admits(job)) continue;
        auto state = pass.begin(job);
        for (bool more = true; more;) more = pass.resume(state, answer(pass.world, pass.ask(state)));
        pass.finish(job, state);
      } else {
        pass.run(job);
      }
    }
  }

  std::vector<std::chrono::steady_clock::time_point> marks_;
};

}  // namespace cistern
