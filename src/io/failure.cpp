#include "io/failure.h"

#include <algorithm>
#include <cctype>
#include <new>
#include <string>
#include <system_error>

namespace cistern::io {
namespace {

std::string current_cause() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "there is not enough memory";
  } catch (const std::system_error& error) {
    return error.code().message();
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

void rethrow_as_sentence(std::string_view verb, const std::filesystem::path& path) {
  // Libraries end their messages as they please, and may quote any amount of a damaged file.
  constexpr std::size_t kLongestCause = 400;
  std::string cause = current_cause().substr(0, kLongestCause);
  std::ranges::replace_if(cause, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  cause.erase(cause.find_last_not_of(". ") + 1);
  fail("Cannot {} {}: {}.", verb, path.string(), cause);
}

}  // namespace cistern::io
