if(NOT TARGET _core OR NOT EXISTS "${PROJECT_BINARY_DIR}/venv/ready")
  message(STATUS "The Python package's tests need pytest and mypy, which `make test` fetches")
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "Python.\\1" name "${file}")
  add_test(NAME ${name} COMMAND "${PROJECT_BINARY_DIR}/venv/bin/python" -B -m pytest -p no:cacheprovider -rs "${file}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
                       "PYTHONPATH=${PROJECT_BINARY_DIR}/python;CISTERN_PROGRAM=$<TARGET_FILE:cistern>")
endforeach()
