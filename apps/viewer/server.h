#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "viewer/session.h"

namespace cistern::viewer {

/// The page's files, by name.
extern const std::map<std::string_view, std::string_view> kPage;

/// Serves the page and its frames for good. Port 0 takes any that is free. `announce` is told the port, and the secret
/// that every path must begin with.
void serve(Session& session, const std::string& host, int port,
           const std::function<void(int port, const std::string& token)>& announce);

}  // namespace cistern::viewer
