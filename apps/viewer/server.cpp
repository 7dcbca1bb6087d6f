#include "viewer/server.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <httplib.h>
#include <strings.h>

#include <mutex>
#include <random>

#include "cistern/error.h"

namespace cistern::viewer {
namespace {

using httplib::Request;
using httplib::Response;

std::string make_token() {
  std::random_device source("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// In a time that does not tell how much of it was right.
bool begins_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

/// Another site can point a name of its own at this machine, but cannot own a number or these names. The port is not
/// checked, since a tunnel changes it.
bool is_our_host(const std::string& header, const std::string& listening) {
  const bool is_v6 = header.starts_with('[');
  const std::string name = is_v6 ? header.substr(1, header.find(']') - 1) : header.substr(0, header.find(':'));
  in6_addr number = {};
  return inet_pton(is_v6 ? AF_INET6 : AF_INET, name.c_str(), &number) == 1 ||
         strcasecmp(name.c_str(), "localhost") == 0 || strcasecmp(name.c_str(), listening.c_str()) == 0;
}

/// Why a request may not be served, or null.
const char* objection_to(const Request& request, const std::string& listening, const std::string& prefix) {
  const std::string host = request.get_header_value("Host");
  if (!is_our_host(host, listening)) return "Use localhost, a numeric address, or the name given to --host.";
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return "Another site's page may not use this viewer.";
  if (!begins_with_secret(request.path, prefix)) return "Open the whole address that `cistern view` printed.";
  return nullptr;
}

const char* type_of(std::string_view name) {
  return name.ends_with(".js") ? "text/javascript" : name.ends_with(".css") ? "text/css" : "text/html; charset=utf-8";
}

void refuse(Response& response, int status, const std::string& reason) {
  response.status = status;
  response.set_content(reason, "text/plain; charset=utf-8");
}

/// A line of JSON, and then the picture. It is encoded outside the lock, while the next frame renders.
void send_frame(Session& session, std::mutex& mutex, const Request& request, Response& response) try {
  const Json wanted = Json::parse(request.body, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > 4) throw Error("the request is nested too deeply");
    return true;
  });
  std::unique_lock lock(mutex);
  const Reply reply = session.frame(wanted);
  lock.unlock();
  response.body = to_text(reply.status) + "\n" + (wanted.value("lossless", false) ? to_png : to_jpeg)(reply.picture);
  response.set_header("Content-Type", "application/octet-stream");
} catch (const std::bad_alloc&) {
  refuse(response, 400, "there is not enough memory for this size");
} catch (const std::exception& error) {
  refuse(response, 400, error.what());
}

void configure(httplib::Server& server) {
  server.set_payload_max_length(1 << 16);
  server.set_keep_alive_max_count(SIZE_MAX);
  server.set_tcp_nodelay(true);
  // The library's default would let a second viewer share the port.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
}

}  // namespace

void serve(Session& session, const std::string& host, int port,
           const std::function<void(int, const std::string&)>& announce) {
  const std::string token = make_token();
  const std::string prefix = "/" + token + "/";
  std::mutex mutex;
  httplib::Server server;
  configure(server);
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    const char* objection = objection_to(request, host, prefix);
    if (objection == nullptr) return httplib::Server::HandlerResponse::Unhandled;
    refuse(response, 403, objection);
    return httplib::Server::HandlerResponse::Handled;
  });
  server.Post(prefix + "frame",
              [&](const Request& request, Response& response) { send_frame(session, mutex, request, response); });
  server.Get(prefix + "scene", [&](const Request& /*request*/, Response& response) {
    response.set_content(to_text(session.description()), "application/json");
  });
  server.Get(prefix + "([a-z_.]{0,32})", [](const Request& request, Response& response) {
    const std::string name = request.matches.length(1) > 0 ? request.matches.str(1) : "index.html";
    const auto file = kPage.find(name);
    if (file == kPage.end()) return refuse(response, 404, "The viewer has no such page.");
    response.set_content(std::string(file->second), type_of(name));
  });

  const int bound = port == 0 ? server.bind_to_any_port(host) : server.bind_to_port(host, port) ? port : -1;
  if (bound < 0) {
    throw Error(fmt::format("Cannot listen on --host {} --port {}: the port is taken, or that is not this machine",
                            host, port));
  }
  announce(bound, token);
  if (!server.listen_after_bind()) throw Error("the viewer's socket has failed");
}

}  // namespace cistern::viewer
