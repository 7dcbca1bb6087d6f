#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <utility>

#include "cistern/error.h"

// Code below the public functions throws only the cause, as a clause. `attempt` makes it a sentence about a file.
namespace cistern::io {

template <typename... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw Error(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// Throws the exception being handled again, as "Cannot <verb> <path>: <cause>." on one line.
[[noreturn]] void rethrow_as_sentence(std::string_view verb, const std::filesystem::path& path);

/// Runs `work`, so that whatever it or a library throws becomes an `Error` that names the file.
template <typename Work>
auto attempt(std::string_view verb, const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const std::exception&) {
    rethrow_as_sentence(verb, path);
  }
}

/// Runs `work`, and says in any failure which part of the file it was reading.
template <typename Work>
auto within(std::string_view part, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail("{}: {}", part, error.what());
  }
}

/// The item that an index from a file refers to.
template <typename Items>
auto& item_at(Items& items, int index, std::string_view kind) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size()) fail("{} {} does not exist", kind, index);
  return items[index];
}

}  // namespace cistern::io
