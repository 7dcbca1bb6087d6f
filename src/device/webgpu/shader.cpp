#include "device/webgpu/shader.h"

#include <fmt/format.h>

namespace cistern::webgpu {
namespace {

/// Runs `statement`, in which `{}` is quad `q` of the heap. With one page, which is usual, there is no branch.
std::string on_its_page(std::string_view statement, std::uint32_t pages, size_t quads) {
  const auto on = [&](std::uint32_t page) {
    const size_t first = page == 0 ? kCounterBytes / 16 : page * quads;
    return fmt::format(fmt::runtime(statement), fmt::format("page{}[q - {}u]", page, first));
  };
  if (pages == 1) return on(0);
  std::string text = fmt::format("switch q / {}u {{ default {{ {} }}", quads, on(0));
  for (std::uint32_t page = 1; page < pages; ++page) text += fmt::format(" case {} {{ {} }}", page, on(page));
  return text + " }";
}

}  // namespace

std::string complete_shader(std::type_index pass, const Variant& variant, const Heap& heap, const Adapter& adapter) {
  const size_t quads = heap.page_bytes() / 16;
  const auto loads = [&](std::string_view name, std::uint32_t pages) {
    return fmt::format(
        "fn {0}_word(word: u32) -> u32 {{ let q = word / 4; {1} }}\nfn {0}_quad(q: u32) -> vec4u {{ {2} }}\n", name,
        on_its_page("return {}[word % 4];", pages, quads),
        on_its_page("let v = {}; return vec4u(v[0], v[1], v[2], v[3]);", pages, quads));
  };
  const auto store = [&](std::string_view statement) { return on_its_page(statement, variant.pages, quads); };

  std::string text;
  for (const char16_t piece : kShaders.at(pass)[size_t(variant.tier)]) text += kShaderPieces[piece];
  text += fmt::format("\nalias Quad = {};\n", adapter.stores_components ? "vec4u" : "array<u32, 4>");
  text += fmt::format("@group(0) @binding(0) var<uniform> arguments: array<vec4u, {}>;\n", kArgumentBytes / 16);
  text += "@group(0) @binding(1) var<storage, read_write> counters: array<atomic<u32>>;\n";
  for (std::uint32_t page = 0; page < variant.pages; ++page)
    text += fmt::format("@group(0) @binding({}) var<storage, read_write> page{}: array<Quad>;\n", page + 2, page);
  text += fmt::format("fn word_at(address: vec2u) -> u32 {{ return (address.x >> 2){}; }}\n",
                      sizeof(void*) > 4 ? " | (address.y << 30)" : "");  // or else the upper half is padding
  text += loads("load", variant.pages) + loads("load_scene", variant.scene_pages);
  text += fmt::format("fn store_word(word: u32, v: u32) {{ let q = word / 4; {} }}\n", store("{}[word % 4] = v;"));
  return text + fmt::format("fn store_quad(q: u32, v: vec4u) {{ {} }}\n", store("{} = Quad(v.x, v.y, v.z, v.w);"));
}

}  // namespace cistern::webgpu
