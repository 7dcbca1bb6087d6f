#include <fcntl.h>
#include <unistd.h>

#include <charconv>
#include <cstdio>
#include <optional>
#include <system_error>

#include "cistern/io.h"
#include "io/draft.h"
#include "io/failure.h"

namespace cistern {
namespace {

namespace fs = std::filesystem;

using io::check_system_call;
using io::Draft;
using io::File;
using io::open_file;
using io::write_all;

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
