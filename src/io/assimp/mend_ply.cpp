#include "io/assimp/mend_ply.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <vector>

#include "cistern/limits.h"
#include "io/failure.h"
#include "io/read_file.h"
#include "io/usable.h"

namespace cistern::io {
namespace {

enum class Encoding { kText, kLittleEndian, kBigEndian };

struct Property {
  std::size_t length_size = 0;  ///< of the number that begins a list; zero for a single value
  std::size_t value_size = 0;
};

struct Element {
  bool wanted = false;
  std::uint64_t count = 0;
  std::vector<Property> properties;
};

std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  const std::string_view line =
      take(text, end == std::string_view::npos ? std::max<std::size_t>(text.size(), 1) : end + 1);
  if (line.contains('\0')) fail("its text holds binary data");
  return line;
}

std::string_view take_word(std::string_view& line) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t start = line.find_first_not_of(kSpace);
  if (start == std::string_view::npos) fail("a line is cut short");
  line.remove_prefix(start);
  return take(line, std::min(line.find_first_of(kSpace), line.size()));
}

std::uint64_t parse_count(std::string_view word) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
  if (error != std::errc() || end != word.data() + word.size()) fail("\"{}\" is not a count", word);
  return count;
}

Encoding parse_encoding(std::string_view word) {
  if (word == "ascii") return Encoding::kText;
  if (word == "binary_little_endian") return Encoding::kLittleEndian;
  if (word == "binary_big_endian") return Encoding::kBigEndian;
  fail("\"{}\" is not a PLY format", word);
}

std::size_t type_size(std::string_view type) {
  static const std::map<std::string_view, std::size_t> kSizes = {
      {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
      {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
      {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  if (!kSizes.contains(type)) fail("\"{}\" is not a PLY type", type);
  return kSizes.at(type);
}

Property parse_property(std::string_view line) {
  const std::string_view type = take_word(line);
  const Property property =
      type == "list" ? Property{type_size(take_word(line)), type_size(take_word(line))} : Property{0, type_size(type)};
  take_word(line);
  return property;
}

struct Header {
  std::string text;  ///< without the elements that are not wanted
  Encoding encoding = Encoding::kText;
  std::vector<Element> elements;
};

Element parse_element(std::string_view line) {
  const std::string_view name = take_word(line);
  const std::uint64_t count = parse_count(take_word(line));
  if (name == "face") check_limit(count, limits::kTriangles, "triangles");
  return {name == "vertex" || name == "face", count, {}};
}

Header take_header(std::string_view& file) {
  if (std::string_view line = take_line(file); take_word(line) != "ply") fail("it is not a PLY file");
  Header header;
  header.text = "ply\n";
  while (true) {
    const std::string_view line = take_line(file);
    std::string_view rest = line;
    const std::string_view keyword = take_word(rest);
    if (keyword == "end_header") break;
    if (keyword == "format") {
      header.encoding = parse_encoding(take_word(rest));
    } else if (keyword == "element") {
      header.elements.push_back(parse_element(rest));
    } else if (keyword == "property" && !header.elements.empty()) {
      header.elements.back().properties.push_back(parse_property(rest));
    } else if (keyword != "comment" && keyword != "obj_info") {
      fail("\"{}\" has no place in a PLY header", keyword);
    }
    if (header.elements.empty() || header.elements.back().wanted) header.text += line;
  }
  header.text += "end_header\r\n";  // Assimp skips one line feed after the line's end
  return header;
}

void skip_text_row(std::string_view& file, const Element& element) {
  std::string_view line = take_line(file);
  for (const Property& property : element.properties) {
    const std::uint64_t length = property.length_size == 0 ? 1 : parse_count(take_word(line));
    for (std::uint64_t value = 0; value < length; ++value) take_word(line);
  }
}

void skip_binary_row(std::string_view& file, const Element& element, Encoding encoding) {
  for (const Property& property : element.properties) {
    const std::string_view digits = take(file, property.length_size);
    std::uint64_t length = digits.empty() ? 1 : 0;
    for (std::size_t place = 0; place < digits.size(); ++place) {
      const std::size_t index = encoding == Encoding::kBigEndian ? place : digits.size() - 1 - place;
      length = length * 256 + static_cast<unsigned char>(digits[index]);
    }
    take(file, std::min<std::uint64_t>(length, file.size() + 1) * property.value_size);
  }
}

}  // namespace

std::string mend_ply(std::string_view file) {
  const Header header = take_header(file);
  std::string mended = header.text;
  for (const Element& element : header.elements) {
    if (element.count > 0 && element.properties.empty()) fail("an element has no properties");
    const char* const start = file.data();
    for (std::uint64_t row = 0; row < element.count; ++row) {
      if (header.encoding == Encoding::kText) {
        skip_text_row(file, element);
      } else {
        skip_binary_row(file, element, header.encoding);
      }
    }
    if (element.wanted) mended.append(start, file.data() - start);
  }
  return mended;
}

}  // namespace cistern::io
