# libcistern.so. Its parts are static libraries, which tests link to reach what the API does not show.
add_subdirectory(io)
add_subdirectory(scene)
add_subdirectory(device)
add_subdirectory(render)

add_library(cistern_library SHARED $<TARGET_OBJECTS:cistern_io> $<TARGET_OBJECTS:cistern_scene>
                                   $<TARGET_OBJECTS:cistern_render>)
add_library(cistern::cistern ALIAS cistern_library)
target_link_libraries(cistern_library PRIVATE cistern_render cistern_io)
target_compile_features(cistern_library INTERFACE cxx_std_20)
target_include_directories(cistern_library INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# The library calls its own inline functions, and never a program's copies, which other flags would round otherwise.
target_link_options(cistern_library PRIVATE "LINKER:--version-script=${exports}" LINKER:-Bsymbolic-functions
                                            LINKER:--no-undefined)
set_target_properties(cistern_library PROPERTIES OUTPUT_NAME cistern EXPORT_NAME cistern LINK_DEPENDS "${exports}"
                                                 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
search_libraries_in(cistern_library "$ORIGIN")
if(EXISTS "${PROJECT_BINARY_DIR}/oidn/lib")
  search_libraries_in(cistern_library "${PROJECT_BINARY_DIR}/oidn/lib")
endif()

install(TARGETS cistern_library EXPORT cistern LIBRARY COMPONENT runtime
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" TYPE INCLUDE COMPONENT development)
if(TARGET cistern_merge)
  add_dependencies(cistern_library cistern_merge)  # so that `make` leaves all that is installed
endif()
if(TARGET wgpu)
  install(FILES $<TARGET_FILE:wgpu> TYPE LIB COMPONENT runtime)
endif()
