#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/failure.h"

namespace cistern::io::gltf {

using Json = nlohmann::json;

/// The library would convert any number, even one that does not fit.
template <typename Integer>
Integer integer_member(const Json& object, const char* name, Integer otherwise) {
  const Json member = object.value(name, Json(otherwise));
  if (!member.is_number_integer() || !std::in_range<Integer>(member.get<std::int64_t>())) {
    fail("{} is not a whole number in range", name);
  }
  return member.get<Integer>();
}

}  // namespace cistern::io::gltf
