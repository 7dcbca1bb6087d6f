#include "support.h"

#include <stb_image_write.h>
#include <webp/encode.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "cistern/error.h"

namespace cistern::test {

Folder::Folder() {
  std::string pattern = std::filesystem::temp_directory_path() / "cistern-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  path_ = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Folder::write(const std::string& name, std::string_view bytes) {
  std::filesystem::path path = path_ / name;
  std::filesystem::create_directories(path.parent_path());
  std::filesystem::remove(path);  // file systems flush a file that is truncated and rewritten, which is slow
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string Folder::read(const std::string& name) const {
  std::ifstream stream(path_ / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

std::vector<std::string> Folder::names() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) names.push_back(entry.path().filename());
  return names;
}

std::string png_of(const std::vector<Texel>& texels) {
  std::string bytes;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, static_cast<int>(texels.size()), 1, 4, texels.data(), 0);
  return bytes;
}

std::string webp_of(const std::vector<Texel>& texels) {
  const auto width = static_cast<int>(texels.size());
  std::uint8_t* data = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(texels.front().data(), width, 1, 4 * width, &data);
  std::string bytes(data, data + size);
  WebPFree(data);
  return bytes;
}

std::string small_hdr() {
  const std::string row = bytes_of<std::uint8_t>({2, 2, 0, 8, 136, 64, 136, 32, 136, 128, 136, 130});
  return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" + row + row;
}

std::string refusal(const std::filesystem::path& file, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    std::string message = error.what();
    EXPECT_THAT(message, HasSubstr(file.string()));
    EXPECT_THAT(message, testing::EndsWith("."));
    EXPECT_THAT(message, testing::Not(HasSubstr("\n")));
    return message;
  }
  ADD_FAILURE() << file << " was accepted";
  return {};
}

std::string scene_refusal(const std::filesystem::path& file) {
  return refusal(file, [&] { load_scene(file); });
}

Vec3 transformed(const Transform& transform, const Vec3& point) {
  Vec3 result{};
  for (std::size_t row = 0; row < 3; ++row) {
    result[row] = static_cast<float>(transform[row] * point[0] + transform[4 + row] * point[1] +
                                     transform[8 + row] * point[2] + transform[12 + row]);
  }
  return result;
}

}  // namespace cistern::test
