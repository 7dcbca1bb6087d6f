find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTP REQUIRED IMPORTED_TARGET cpp-httplib)

# The page goes into the program, with the back end that asks a server for frames.
file(GLOB page_files CONFIGURE_DEPENDS page/*)
list(APPEND page_files "${CMAKE_CURRENT_SOURCE_DIR}/backend.js")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(path IN LISTS page_files)
  cmake_path(GET path FILENAME name)
  file(READ "${path}" text)
  string(APPEND entries "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page.cc @ONLY CONTENT [[
#include <map>
#include <string_view>
namespace cistern::viewer {
extern const std::map<std::string_view, std::string_view> kPage = {
@entries@};
}
]])

add_library(cistern_viewer STATIC live_settings.cpp server.cpp session.cpp "${CMAKE_CURRENT_BINARY_DIR}/page.cc")
target_link_libraries(cistern_viewer PUBLIC cistern_subject nlohmann_json::nlohmann_json PRIVATE PkgConfig::HTTP)

# `make web` compiles these. They are here so that lint sees them.
add_library(web_exports OBJECT EXCLUDE_FROM_ALL ../web/exports.cpp ../web/left_out.cpp)
target_link_libraries(web_exports PRIVATE cistern_options cistern_viewer)
