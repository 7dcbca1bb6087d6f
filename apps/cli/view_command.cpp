#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "viewer/server.h"

namespace cistern::cli {

ViewRequest::ViewRequest() : settings(viewer::first_settings()) {}

void run_view(const ViewRequest& request) {
  check_settings(request.settings);
  viewer::Session session(request.subject, request.settings, request.exposure);
  const std::string& host = request.host;
  viewer::serve(session, host, request.port, [&](int port, const std::string& token) {
    const std::string name = host == "0.0.0.0" || host == "::" ? "localhost"
                             : host.contains(':')              ? "[" + host + "]"
                                                               : host;
    fmt::print("http://{}:{}/{}/\n", printable(name), port, token);
    std::fflush(stdout);
    const bool is_private = host.starts_with("127.") || host == "localhost" || host == "::1";
    report("cistern", is_private
                          ? fmt::format("open that address; from another machine, first run "
                                        "ssh -L {0}:{1}:{0} to this one. Ctrl-C stops.",
                                        port, name)
                          : "other machines can reach this, and nothing that it sends is encrypted. Ctrl-C stops.");
  });
}

}  // namespace cistern::cli
