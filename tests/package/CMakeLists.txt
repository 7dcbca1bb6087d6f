if(NOT EXISTS "${PROJECT_BINARY_DIR}/venv/ready")
  message(STATUS "The package's tests need pytest, which `make test` fetches")
  return()
endif()

add_test(NAME Package COMMAND "${PROJECT_BINARY_DIR}/venv/bin/python" -B -m pytest -p no:cacheprovider -rs
                              "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(Package PROPERTIES ENVIRONMENT "CISTERN_BUILD=${PROJECT_BINARY_DIR}" COST 100)
