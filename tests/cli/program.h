#pragma once

#include "io/support.h"

namespace cistern::test {

struct Exit {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs the real program, with no GPU in sight, in a folder that holds `model.obj`, a triangle without lights, and
/// `sky.hdr`. The environment variable CISTERN_PROGRAM names another than the one that was built here.
class Program : public testing::Test {
 protected:
  Program();

  /// `arguments` are read by the shell.
  [[nodiscard]] Exit run(const std::string& arguments) const;

  Folder folder;
};

}  // namespace cistern::test
