find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(io)
add_subdirectory(resampling)
add_subdirectory(kernel)
add_subdirectory(render)
add_subdirectory(cli)
