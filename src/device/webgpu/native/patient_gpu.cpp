#include "device/webgpu/native/patient_gpu.h"

#include <functional>
#include <utility>

namespace cistern::webgpu {
namespace {

class PatientGpu final : public Gpu {
 public:
  explicit PatientGpu(std::unique_ptr<Gpu> eager) : eager_(std::move(eager)) { adapter = eager_->adapter; }

  std::uint32_t compile(const std::string& wgsl) override {
    is_holding_ = true;
    return eager_->compile(wgsl);
  }

  void write(std::uint32_t page, size_t offset, std::span<const std::byte> bytes) override {
    ask(bytes, [this, page, offset](Bytes kept) { eager_->write(page, offset, kept); });
  }
  void clear(std::uint32_t page, size_t offset, size_t bytes) override {
    ask({}, [this, page, offset, bytes](Bytes) { eager_->clear(page, offset, bytes); });
  }
  void dispatch(std::uint32_t program, std::span<const std::byte> arguments, std::uint32_t groups) override {
    ask(arguments, [this, program, groups](Bytes kept) { eager_->dispatch(program, kept, groups); });
  }
  void submit() override {
    ask({}, [this](Bytes) { eager_->submit(); });
  }
  void mark_time() override {
    ask({}, [this](Bytes) { eager_->mark_time(); });
  }

  void grow(std::uint32_t page, size_t bytes) override { caught_up().grow(page, bytes); }
  void read(std::uint32_t page, size_t offset, std::span<std::byte> bytes) override {
    caught_up().read(page, offset, bytes);
  }
  std::vector<double> finish() override { return caught_up().finish(); }

 private:
  using Bytes = std::span<const std::byte>;
  using Command = std::function<void(Bytes)>;

  void ask(Bytes bytes, Command command) {
    if (!is_holding_) return command(bytes);
    held_.emplace_back(std::move(command), std::vector(bytes.begin(), bytes.end()));
  }

  Gpu& caught_up() {
    is_holding_ = false;
    for (const auto& [command, bytes] : std::exchange(held_, {})) command(bytes);
    return *eager_;
  }

  std::unique_ptr<Gpu> eager_;
  bool is_holding_ = false;
  std::vector<std::pair<Command, std::vector<std::byte>>> held_;
};

}  // namespace

std::unique_ptr<Gpu> make_patient(std::unique_ptr<Gpu> eager) { return std::make_unique<PatientGpu>(std::move(eager)); }

}  // namespace cistern::webgpu
