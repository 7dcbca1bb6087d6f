#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

// Writing to files, with every failure thrown.
namespace cistern::io {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Throws what `errno` says.
void check_system_call(bool succeeded);

File open_file(const std::filesystem::path& path, const char* mode);
void write_all(std::string_view bytes, const File& file);

/// A file beside its destination that either takes the destination's place or disappears.
class Draft {
 public:
  /// A link is followed, so that it stays a link.
  explicit Draft(const std::filesystem::path& destination);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { std::remove(path_.c_str()); }

  /// Absolute, for another program to write to.
  const std::filesystem::path& path() const { return path_; }

  void commit(std::string_view bytes = {});

 private:
  std::filesystem::path destination_;
  std::filesystem::path path_;
  File file_;
};

}  // namespace cistern::io
