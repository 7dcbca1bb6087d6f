#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <memory>
#include <optional>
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

/// The descriptor of this process that a path leads to, as /dev/stdout and /dev/fd/3 do.
std::optional<int> find_descriptor(const fs::path& path) {
  std::error_code no_such_folder;
  fs::path step = fs::absolute(path);
  while (!fs::equivalent(step.parent_path(), "/dev/fd", no_such_folder)) {
    if (!fs::is_symlink(step)) return {};
    step = step.parent_path() / fs::read_symlink(step);
  }
  const std::string name = step.filename();
  int descriptor = -1;
  const char* end = std::from_chars(name.data(), name.data() + name.size(), descriptor).ptr;
  return end == name.data() + name.size() ? descriptor : -1;
}

/// Shares the descriptor's position, whereas opening its file again would write over what is there.
File open_descriptor(int descriptor) {
  const int flags = fcntl(descriptor, F_GETFL);
  check_system_call(flags != -1);
  if ((flags & O_ACCMODE) == O_RDONLY) io::fail("it is open for reading only");
  File file(fdopen(dup(descriptor), "wb"));
  check_system_call(file != nullptr);
  return file;
}

/// Devices and pipes are written into, since replacing one would destroy it.
bool is_stream(const fs::path& path) { return fs::is_other(path); }

void check_destination(const fs::path& path) {
  if (path.empty()) io::fail("the file name is empty");
  // A loop of links fails here, before anything follows it.
  if (fs::exists(path) && !find_descriptor(path)) check_system_call(access(path.c_str(), W_OK) == 0);
}

}  // namespace

void save_file(std::string_view bytes, const fs::path& path) {
  io::attempt("write", path, [&] {
    check_destination(path);
    if (const std::optional<int> descriptor = find_descriptor(path)) {
      std::fflush(nullptr);  // what this process has already printed comes first
      write_all(bytes, open_descriptor(*descriptor));
    } else if (is_stream(path)) {
      write_all(bytes, open_file(path, "wb"));
    } else {
      Draft(path).commit(bytes);
    }
  });
}

void check_writable(const fs::path& path) {
  io::attempt("write", path, [&] {
    check_destination(path);
    if (const std::optional<int> descriptor = find_descriptor(path)) {
      open_descriptor(*descriptor);
    } else if (!is_stream(path)) {
      const Draft trial(path);
    }
  });
}

}  // namespace cistern
