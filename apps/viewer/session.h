#pragma once

#include "cistern/viewport.h"
#include "cli/subject.h"
#include "viewer/live_settings.h"

namespace cistern::viewer {

struct Reply {
  Json status;
  DisplayImage picture;
};

/// What stands behind the page, in a server or in the browser. Each request states all that the page wants, so that any
/// may be lost or repeated. docs/viewer.md lists the fields.
class Session {
 public:
  /// The page begins with these settings and this exposure.
  Session(const cli::Subject& subject, const Settings& settings, std::optional<float> exposure);

  const Json& description() const { return description_; }
  /// Renders one more frame. It throws for a bad request, and can be used again after that.
  Reply frame(const Json& request);

 private:
  Renderer load(const cli::Subject& subject, std::optional<float> exposure);
  void set_up(const Settings& settings, Channel channel, bool compares);
  /// Gives the path tracer as much time as the method has had for this image. Returns its samples.
  std::uint32_t keep_up(const Stats& frame);

  Json description_;
  Renderer renderer_;
  Json setup_;  ///< all of the request that the viewports were made for
  std::optional<Viewport> main_;
  std::optional<Viewport> reference_;
  Json status_;               ///< of the latest frame
  std::uint32_t frames_ = 0;  ///< since they were made
  double owed_ms_ = 0;
  std::uint32_t reference_samples_ = 0;
};

/// JSON on one line. Names from a file need not be valid UTF-8.
std::string to_text(const Json& json);

}  // namespace cistern::viewer
