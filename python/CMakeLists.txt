# The package `cistern`. pip installs it, and `make test` puts it together in build/python.
if(NOT SKBUILD)
  file(GLOB nanobind_ROOT "${PROJECT_BINARY_DIR}/venv/lib/*/site-packages/nanobind/cmake")
  if(NOT nanobind_ROOT)
    message(STATUS "The Python package needs nanobind, which `make python` fetches")
    return()
  endif()
  set(Python_EXECUTABLE "${PROJECT_BINARY_DIR}/venv/bin/python")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

set(package "${CMAKE_CURRENT_BINARY_DIR}/cistern")
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN cistern
  src/arrays.cpp
  src/edits.cpp
  src/film.cpp
  src/images.cpp
  src/keywords.cpp
  src/module.cpp
  src/part_class.cpp
  src/parts.cpp
  src/renderer.cpp
  src/scene.cpp
  src/settings.cpp
  src/turn.cpp
  src/values.cpp
  src/viewport.cpp
)
target_link_libraries(_core PRIVATE cistern::cistern fmt::fmt)
target_compile_options(_core PRIVATE -Wall -Wextra)
target_compile_definitions(_core PRIVATE CISTERN_VERSION="${PROJECT_VERSION}")
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH "$ORIGIN/lib")

set(generated "${package}/_core.pyi" "${package}/_keywords.py")
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" $<TARGET_FILE:_core>
  DEPENDS _core generate.py
  COMMENT "Writing the Python package's stubs and keywords")
add_custom_target(python ALL DEPENDS ${generated})

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION cistern COMPONENT python)
  install(FILES ${generated} DESTINATION cistern COMPONENT python)
  install(FILES _cistern_command.py DESTINATION . COMPONENT python)
else()
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/cistern" cistern/*)
  file(MAKE_DIRECTORY "${package}")
  foreach(name IN LISTS sources)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/cistern/${name}" "${package}/${name}" SYMBOLIC)
  endforeach()
endif()
