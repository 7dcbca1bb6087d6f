#include "io/gltf/document.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "io/failure.h"
#include "io/gltf/extensions.h"
#include "io/gltf/json.h"
#include "io/gltf/uri.h"
#include "io/read_file.h"

namespace cistern::io::gltf {
namespace {

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

/// A .gltf file is all JSON.
Chunks split_container(std::string_view file) {
  if (!file.starts_with("glTF")) return {file, {}};
  const auto take_word = [&file] {
    std::uint32_t word = 0;
    std::memcpy(&word, take(file, sizeof(word)).data(), sizeof(word));
    return word;
  };
  const auto take_chunk = [&](std::string_view type) {
    const std::uint32_t size = take_word();
    const bool wanted = take(file, 4).starts_with(type);
    const std::string_view bytes = take(file, size);
    return wanted ? bytes : std::string_view();
  };

  const std::size_t file_size = file.size();
  take_word();
  if (const std::uint32_t version = take_word(); version != 2) fail("it is GLB version {}, not 2", version);
  if (take_word() > file_size) fail("the file is cut short");
  const std::string_view json = take_chunk("JSON");
  return {json, file.size() > 8 ? take_chunk("BIN") : std::string_view()};
}

/// Both libraries walk JSON recursively.
void check_depth(const Json& value, int depth = 0) {
  constexpr int kDeepest = 100;
  if (!value.is_structured()) return;
  if (depth == kDeepest) fail("its JSON is nested more than {} levels deep", kDeepest);
  for (const Json& child : value) check_depth(child, depth + 1);
}

/// glTF lets an integer be written as 1.0, which tinygltf would take for no value at all.
void restore_integers(Json& value) {
  if (value.is_structured()) {
    for (Json& child : value) restore_integers(child);
  } else if (value.is_number_float()) {
    const auto number = value.get<double>();
    if (number == std::trunc(number) && std::abs(number) <= std::numeric_limits<int>::max()) {
      value = static_cast<int>(number);
    }
  }
}

void check_supported(const Json& root) {
  const auto version = root.at("asset").at("version").get<std::string>();
  if (!version.starts_with("2.")) fail("it is glTF {}, not 2.0", version);
  check_required_extensions(root.value("extensionsRequired", std::vector<std::string>()));
}

/// Removes a member and returns it; null, which has no elements, if there is none.
Json take_member(Json& object, const char* name) {
  Json member = std::move(object[name]);
  object.erase(name);
  return member;
}

tinygltf::Model parse_model(Json& root) {
  // tinygltf wants inverse bind matrices, and indices with a buffer view, but glTF has neither as a rule.
  for (Json& skin : root["skins"]) skin.emplace("inverseBindMatrices", kAbsent);
  std::vector<int> indices;
  for (Json& mesh : root["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      indices.push_back(integer_member(primitive, "indices", kAbsent));
      primitive.erase("indices");
    }
  }

  const std::string text = root.dump();
  if (text.size() > std::numeric_limits<unsigned>::max()) fail("its JSON is larger than 4 GB");
  tinygltf::Model model;
  std::string errors;
  std::string warnings;
  const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, &warnings, text.data(),
                                                               static_cast<unsigned>(text.size()), "");
  // After some errors it drops the object and reports success.
  if (!parsed || !errors.empty()) fail("it is not valid glTF: {}", errors.substr(0, errors.find('\n')));

  auto next = indices.begin();
  for (tinygltf::Mesh& mesh : model.meshes) {
    for (tinygltf::Primitive& primitive : mesh.primitives) primitive.indices = *next++;
  }
  return model;
}

/// An accessor of times declares its largest, so no buffer need be read.
AnimationInfo describe_animation(const Json& animation, const tinygltf::Model& model) {
  AnimationInfo info = {animation.value("name", std::string())};
  for (const Json& sampler : animation.value("samplers", Json())) {
    const tinygltf::Accessor& times = item_at(model.accessors, integer_member(sampler, "input", kAbsent), "accessor");
    for (const double last : times.maxValues) info.seconds = std::max(info.seconds, last);
  }
  return info;
}

std::string_view load_buffer(Document& document, const Json& buffer, std::string_view binary_chunk) {
  if (buffer.value(Json::json_pointer("/extensions") / kMeshopt / "fallback", false)) return {};
  const auto uri = buffer.value("uri", std::string());
  const std::string_view bytes = uri.empty() ? binary_chunk : document.keep(read_uri(uri, document.folder));
  const auto length = integer_member(buffer, "byteLength", bytes.size());
  if (bytes.size() < length) fail("it is cut short, with {} of its {} bytes", bytes.size(), length);
  return bytes.substr(0, length);
}

}  // namespace

Document::Document(const std::filesystem::path& path, bool with_clips) : folder(path.parent_path()) {
  const Chunks chunks = split_container(keep(read_file(path)));
  try {
    Json root = Json::parse(chunks.json);
    check_depth(root);
    restore_integers(root);
    check_supported(root);
    const Json stored_animations = take_member(root, "animations");
    for (const Json& image : take_member(root, "images")) {
      images.push_back({integer_member(image, "bufferView", kAbsent), image.value("uri", std::string())});
    }
    const Json buffers = take_member(root, "buffers");
    model = parse_model(root);
    for (const Json& animation : stored_animations) {
      animations.push_back(describe_animation(animation, model));
      if (with_clips)
        clips.push_back(within(fmt::format("animation {}", clips.size()), [&] { return read_clip(animation); }));
    }
    for (const Json& buffer : buffers) {
      const std::string name = resource_name("buffer", buffers_.size(), buffer.value("uri", std::string()));
      buffers_.push_back(within(name, [&] { return load_buffer(*this, buffer, chunks.binary); }));
    }
  } catch (const Json::parse_error& error) {
    if (error.byte > chunks.json.size()) fail("its JSON is cut short");
    fail("its JSON is malformed at byte {}", error.byte);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    fail("it is not valid glTF:{}", message.substr(message.find(']') + 1));  // after the library's code for it
  }

  for (const tinygltf::BufferView& view : model.bufferViews) {
    views.push_back(view.extensions.contains(kMeshopt) ? std::string_view()
                                                       : buffer_range(view.buffer, view.byteOffset, view.byteLength));
  }
}

std::string_view Document::keep(std::string bytes) {
  byte_count += bytes.size();
  return kept_.emplace_back(std::move(bytes));
}

std::string_view Document::buffer_range(int buffer, std::size_t offset, std::size_t length) const {
  const std::string_view bytes = item_at(buffers_, buffer, "buffer");
  if (offset > bytes.size() || length > bytes.size() - offset) {
    fail("a buffer view runs past the end of buffer {}", buffer);
  }
  return bytes.substr(offset, length);
}

}  // namespace cistern::io::gltf
