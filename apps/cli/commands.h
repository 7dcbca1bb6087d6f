#pragma once

#include <optional>
#include <string>

#include "cistern/verify.h"
#include "cli/subject.h"
#include "cli/timing.h"

// What each command is asked to do, and the function that does it.
namespace cistern::cli {

struct RenderRequest {
  Subject subject;
  Settings settings;
  Timing timing;
  std::string output;
  std::string stats;
  std::optional<float> exposure;
  bool resume = false;
};

void run_render(const RenderRequest& request);

struct VerifyRequest {
  VerifyRequest();

  Subject subject;
  Settings settings;
  Timing timing;
  std::string picture = "verify.png";
  float tolerance = float(100 * VerifyOptions().image_tolerance);  ///< per cent
  float planted_error = 0;                                         ///< per cent
};

Outcome run_verify(const VerifyRequest& request);

struct ViewRequest {
  ViewRequest();

  Subject subject;
  Settings settings;
  std::optional<float> exposure;
  std::string host = "127.0.0.1";
  int port = 8047;
};

void run_view(const ViewRequest& request);

struct InfoRequest {
  Source source;
  bool json = false;
};

void run_info(const InfoRequest& request);

}  // namespace cistern::cli
