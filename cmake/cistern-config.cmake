include("${CMAKE_CURRENT_LIST_DIR}/cistern-targets.cmake")
