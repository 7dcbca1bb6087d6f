#include "io/gltf/accessors.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

#include "io/failure.h"

namespace cistern::io::gltf {
namespace {

/// Calls `visit` with a value of the C++ type that stands for a component type.
template <typename Visit>
auto with_component_type(int type, const Visit& visit) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return visit(std::int8_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return visit(std::uint8_t{});
    case TINYGLTF_COMPONENT_TYPE_SHORT: return visit(std::int16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return visit(std::uint16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return visit(std::uint32_t{});
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return visit(float{});
    default: fail("{} is not a component type", type);
  }
}

/// How elements lie in a buffer view.
struct Layout {
  int view;
  std::size_t offset;
  std::size_t count;
  int component_type;
  std::size_t components = 1;
  bool normalised = false;
};

/// `Element` is an array of floats, or one index.
template <typename Element, typename Component>
Element convert(const char* bytes, const Layout& layout) {
  const auto component = [bytes](std::size_t index) {
    Component value;
    std::memcpy(&value, bytes + index * sizeof(value), sizeof(value));
    return value;
  };
  if constexpr (std::is_class_v<Element>) {
    Element element;
    for (std::size_t index = 0; index < element.size(); ++index) {
      element[index] = index < layout.components ? static_cast<float>(component(index)) : 1;
      if (std::is_integral_v<Component> && layout.normalised && index < layout.components) {
        element[index] = std::max(element[index] / static_cast<float>(std::numeric_limits<Component>::max()), -1.0F);
      }
    }
    return element;
  } else if constexpr (std::is_unsigned_v<Component>) {
    return component(0);
  } else {
    fail("indices are not unsigned integers");
  }
}

template <typename Element>
std::vector<Element> read_dense(const Document& document, const Layout& layout) {
  const std::string_view bytes = item_at(document.views, layout.view, "buffer view");
  return with_component_type(layout.component_type, [&]<typename Component>(Component) {
    const std::size_t size = layout.components * sizeof(Component);
    const std::size_t stride = std::max(document.model.bufferViews[layout.view].byteStride, size);
    const std::size_t available = bytes.size() - std::min(layout.offset, bytes.size());
    if (layout.count > (available + stride - size) / stride) fail("it runs past the end of its buffer view");
    std::vector<Element> elements(layout.count);
    for (std::size_t index = 0; index < layout.count; ++index) {
      elements[index] = convert<Element, Component>(&bytes[layout.offset + index * stride], layout);
    }
    return elements;
  });
}

template <typename Element>
void substitute_sparse(const Document& document, const tinygltf::Accessor& accessor, Layout layout,
                       std::vector<Element>& elements) {
  const auto& sparse = accessor.sparse;
  layout.view = sparse.values.bufferView;
  layout.offset = sparse.values.byteOffset;
  layout.count = sparse.count;
  const auto values = read_dense<Element>(document, layout);
  const auto places = read_dense<std::uint32_t>(
      document, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), layout.count,
                 sparse.indices.componentType});
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (places[index] >= elements.size()) fail("sparse index {} is out of range", places[index]);
    elements[places[index]] = values[index];
  }
}

template <typename Element>
std::vector<Element> read_accessor(const Document& document, int index, std::optional<std::size_t> count,
                                   bool exact = false) {
  const tinygltf::Accessor& accessor = item_at(document.model.accessors, index, "accessor");
  return within(fmt::format("accessor {}", index), [&] {
    constexpr std::size_t kWanted = sizeof(Element) / sizeof(float);
    const std::size_t components = tinygltf::GetNumComponentsInType(accessor.type);
    if (components != kWanted && (exact || kWanted != 4 || components != 3)) {
      fail("it has {} components where {} are needed", components, kWanted);
    }
    if (count && accessor.count != *count) fail("it has {} elements where {} are needed", accessor.count, *count);
    // An accessor without a view is all zeros, which would let a tiny file ask for any amount of memory.
    if (accessor.bufferView == kAbsent && accessor.count > document.byte_count) {
      fail("it has {} elements but no data", accessor.count);
    }

    const Layout layout = {accessor.bufferView,    accessor.byteOffset, accessor.count,
                           accessor.componentType, components,          accessor.normalized};
    auto elements = layout.view == kAbsent ? std::vector<Element>(layout.count) : read_dense<Element>(document, layout);
    if (accessor.sparse.isSparse) substitute_sparse(document, accessor, layout, elements);
    return elements;
  });
}

template <std::size_t Size>
std::vector<float> read_flat(const Document& document, int accessor, std::optional<std::size_t> count) {
  const auto elements = read_accessor<std::array<float, Size>>(document, accessor, count, true);
  std::vector<float> numbers;
  numbers.reserve(Size * elements.size());
  for (const auto& element : elements) numbers.insert(numbers.end(), element.begin(), element.end());
  return numbers;
}

}  // namespace

std::uint64_t declared_count(const Document& document, int accessor) {
  return std::min<std::uint64_t>(item_at(document.model.accessors, accessor, "accessor").count,
                                 std::numeric_limits<std::uint32_t>::max());
}

template <std::size_t Size>
std::vector<std::array<float, Size>> read_vectors(const Document& document, int accessor,
                                                  std::optional<std::size_t> count) {
  return read_accessor<std::array<float, Size>>(document, accessor, count);
}

template std::vector<std::array<float, 2>> read_vectors(const Document&, int, std::optional<std::size_t>);
template std::vector<std::array<float, 3>> read_vectors(const Document&, int, std::optional<std::size_t>);
template std::vector<std::array<float, 4>> read_vectors(const Document&, int, std::optional<std::size_t>);
template std::vector<std::array<float, 16>> read_vectors(const Document&, int, std::optional<std::size_t>);

std::vector<float> read_numbers(const Document& document, int accessor, std::size_t components,
                                std::optional<std::size_t> count) {
  constexpr std::array kReaders = {read_flat<1>, read_flat<2>, read_flat<3>, read_flat<4>};
  return kReaders.at(components - 1)(document, accessor, count);
}

std::vector<std::uint32_t> read_indices(const Document& document, int accessor) {
  return read_accessor<std::uint32_t>(document, accessor, {});
}

}  // namespace cistern::io::gltf
