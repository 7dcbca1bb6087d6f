set(python "${PROJECT_BINARY_DIR}/venv/bin/python")
if(NOT EXISTS "${PROJECT_BINARY_DIR}/venv/ready")
  message(STATUS "The viewer's tests need Playwright, which `make test` fetches")
  return()
endif()

foreach(name server served_page static_page)
  add_test(NAME Viewer.${name} COMMAND "${python}" -B -m pytest -p no:cacheprovider -rs
                                       "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py")
  set_tests_properties(Viewer.${name} PROPERTIES ENVIRONMENT "CISTERN_BUILD=${PROJECT_BINARY_DIR}" COST 500
                                                 SKIP_REGULAR_EXPRESSION "[0-9]+ skipped")
endforeach()
