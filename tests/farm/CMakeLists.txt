if(NOT TARGET _core OR NOT EXISTS "${PROJECT_BINARY_DIR}/venv/ready")
  message(STATUS "The farm's tests need pytest and Dask, which `make test` fetches")
  return()
endif()

foreach(name jobs failures command)
  add_test(NAME Farm.${name} COMMAND "${PROJECT_BINARY_DIR}/venv/bin/python" -B -m pytest -p no:cacheprovider -rs
                                     "${CMAKE_CURRENT_SOURCE_DIR}/test_farm_${name}.py")
  set_tests_properties(Farm.${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python" TIMEOUT 900 COST 100)
endforeach()
