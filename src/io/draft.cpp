#include "io/draft.h"

#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "io/failure.h"

namespace cistern::io {

namespace fs = std::filesystem;

void check_system_call(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

File open_file(const fs::path& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode));
  check_system_call(file != nullptr);
  return file;
}

void write_all(std::string_view bytes, const File& file) {
  check_system_call(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1);
  check_system_call(std::fflush(file.get()) == 0);
}

Draft::Draft(const fs::path& destination) : destination_(fs::weakly_canonical(fs::absolute(destination))) {
  const fs::path folder = destination_.parent_path();
  if (fs::is_directory(destination_)) fail("it is a folder");
  if (!fs::is_directory(folder)) fail("there is no folder {}", folder.string());
  std::random_device random;
  path_ = folder / fmt::format(".cistern-{:08x}{:08x}.tmp", random(), random());
  file_ = open_file(path_, "wbx");
}

void Draft::commit(std::string_view bytes) {
  if (fs::exists(destination_)) fs::permissions(path_, fs::status(destination_).permissions());
  write_all(bytes, file_);
  check_system_call(fsync(fileno(file_.get())) == 0);
  fs::rename(path_, destination_);
}

}  // namespace cistern::io
