#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "cistern/io.h"
#include "io/failure.h"

namespace cistern {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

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

/// A file beside its destination that either takes the destination's place or disappears.
class Draft {
 public:
  /// A link is followed, so that it stays a link.
  explicit Draft(const fs::path& destination) : destination_(fs::weakly_canonical(fs::absolute(destination))) {
    const fs::path folder = destination_.parent_path();
    if (fs::is_directory(destination_)) io::fail("it is a folder");
    if (!fs::is_directory(folder)) io::fail("there is no folder {}", folder.string());
    std::random_device random;
    path_ = folder / fmt::format(".cistern-{:08x}{:08x}.tmp", random(), random());
    file_ = open_file(path_, "wbx");
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { std::remove(path_.c_str()); }

  void commit(std::string_view bytes) {
    if (fs::exists(destination_)) fs::permissions(path_, fs::status(destination_).permissions());
    write_all(bytes, file_);
    check_system_call(fsync(fileno(file_.get())) == 0);
    fs::rename(path_, destination_);
  }

 private:
  fs::path destination_;
  fs::path path_;
  File file_;
};

/// Devices and pipes are written into, since replacing one would destroy it.
bool is_stream(const fs::path& path) { return fs::is_other(path); }

void check_destination(const fs::path& path) {
  if (path.empty()) io::fail("the file name is empty");
  if (fs::exists(path)) check_system_call(access(path.c_str(), W_OK) == 0);
}

}  // namespace

void save_file(std::string_view bytes, const fs::path& path) {
  io::attempt("write", path, [&] {
    check_destination(path);
    if (is_stream(path)) {
      write_all(bytes, open_file(path, "wb"));
    } else {
      Draft(path).commit(bytes);
    }
  });
}

void check_writable(const fs::path& path) {
  io::attempt("write", path, [&] {
    check_destination(path);
    if (!is_stream(path)) const Draft trial(path);
  });
}

}  // namespace cistern
