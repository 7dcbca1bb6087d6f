#include <array>

#include "bench/tables.h"
#include "cistern/io.h"
#include "cistern/verify.h"

namespace cistern::bench {
namespace {

constexpr std::array kSizes = {"256x144", "1920x1080", "3840x2160"};

/// A cell with `measure(size)` for each size.
template <typename Measure>
std::string by_size(const Measure& measure) {
  Row cells;
  for (const char* size : kSizes) cells.push_back(fmt::format("{:.3g}", measure(fmt::format("--size {} ", size))));
  return fmt::format("{}", fmt::join(cells, " / "));
}

void print_frames(Lab& lab) {
  const std::array options = {"method pt",   "method gi",   "method di",     "method reference",
                              "mis balance", "mis support", "mis geometric", "mis biased"};
  Row head = {"scene"};
  for (const char* option : options) head.push_back(fmt::format("`--{}`", option));
  print_head(head);
  for (const std::string& scene : lab.scene_names()) {
    Row row = {scene};
    for (const char* option : options) {
      row.push_back(by_size([&](const std::string& size) {
        return lab.time(scene, fmt::format("{}--warmup 4 --samples 3 --{}", size, option)).frame_ms;
      }));
    }
    print_row(row);
  }
}

void print_commands(Lab& lab) {
  print_head({"scene", "reading", "building", "16 runs of `verify`"});
  for (const std::string& name : lab.scene_names()) {
    Scene scene;
    const double reading = milliseconds_for([&] { scene = load_scene(lab.file_of(name)); });
    const double building = milliseconds_for([&] { const Renderer built(scene, lab.options().device); });
    const double verifying = milliseconds_for(
        [&] { verify(lab.renderer(name), lab.settings("--size 320x180 --samples 32"), {.most_runs = 16}); });
    print_row(
        {name, fmt::format("{:.0f}", reading), fmt::format("{:.0f}", building), fmt::format("{:.0f}", verifying)});
  }
}

void print_writers(Lab& lab) {
  print_head({"file", "writing"});
  create_directories(lab.options().cache);
  for (const char* file : {"written.exr", "written.png", "written.jpg"}) {
    print_row({file, by_size([&](const std::string& size) {
                 const Image image = lab.renderer("demo").render(lab.settings(size + "--samples 2")).image;
                 return milliseconds_for([&] { save_image(image, lab.options().cache / file); });
               })});
  }
}

}  // namespace

void wide_table(Lab& lab) {
  fmt::print("In milliseconds. Three numbers are for {}.\n", fmt::join(kSizes, " / "));
  for (const auto print : {print_frames, print_commands, print_writers}) {
    fmt::print("\n");
    print(lab);
  }
}

}  // namespace cistern::bench
