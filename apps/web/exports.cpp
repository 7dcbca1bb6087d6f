// What `worker.js` calls. Each function answers once, through `page_reply` or `page_fail` in `replies.js`.

#include "viewer/session.h"

extern "C" {
void page_reply(const char* json, const void* pixels, std::uint32_t width, std::uint32_t height);
void page_fail(const char* message);
}

namespace {

using namespace cistern;

std::unique_ptr<viewer::Session> session;

template <typename Work>
void answer(const Work& work) {
  try {
    const viewer::Reply reply = work();
    page_reply(viewer::to_text(reply.status).c_str(), reply.picture.pixels.data(), reply.picture.width,
               reply.picture.height);
  } catch (const std::bad_alloc&) {
    page_fail("there is not enough memory for this scene and size");
  } catch (const std::exception& error) {
    page_fail(error.what());
  }
}

}  // namespace

/// An empty name is the demo, or no map. If it fails, the scene before stays.
extern "C" void open_scene(const char* scene, const char* environment) {
  answer([&] {
    cli::Subject subject;
    subject.source.path = scene;
    subject.lighting.environment = environment;
    subject.device = DeviceKind::kWebGpu;
    session = std::make_unique<viewer::Session>(subject, viewer::first_settings(), std::nullopt);
    return viewer::Reply{session->description(), {}};
  });
}

extern "C" void render_frame(const char* request) {
  answer([&] { return session->frame(viewer::Json::parse(request)); });
}
