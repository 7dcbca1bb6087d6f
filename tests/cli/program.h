#pragma once

#include "io/support.h"

namespace cistern::test {

struct Exit {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Every frame of a video as ffmpeg shows it, which must be without complaint. Its pixels are RGBA, frame after frame.
std::vector<Texel> decode_video(const std::filesystem::path& path);

/// Runs the real program, with no GPU in sight, in a folder that holds `model.obj`, a triangle without lights, and
/// `sky.hdr`. The environment variable CISTERN_PROGRAM names another than the one that was built here.
class Program : public testing::Test {
 protected:
  Program();

  /// `arguments` are read by the shell, which first runs the line `before` and then becomes the program.
  [[nodiscard]] Exit run(const std::string& arguments, const std::string& before = "") const;

  Folder folder;
};

}  // namespace cistern::test
