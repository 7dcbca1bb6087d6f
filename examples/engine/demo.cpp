// Renders the built-in demo.

#include <cistern/builtin.h>
#include <cistern/io.h>
#include <cistern/renderer.h>

#include <print>

int main() try {
  cistern::Settings settings;
  settings.width = 320;
  settings.height = 180;
  settings.samples = 2;
  cistern::save_image(cistern::Renderer(cistern::demo_scene()).render(settings).image, "demo.png");
} catch (const cistern::Error& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
