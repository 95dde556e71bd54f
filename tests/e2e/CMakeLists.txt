borough_tests(e2e_tests . USES Boost::json borough_host borough_relay_schema borough_session borough_wire RUNS borough-server boroughctl)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(stalling_disk MODULE ../disk/stalling_disk.cpp)
  target_compile_options(stalling_disk PRIVATE -fno-sanitize=all)
  target_compile_definitions(e2e_tests PRIVATE STALLING_DISK="$<TARGET_FILE:stalling_disk>")
  add_dependencies(e2e_tests stalling_disk)
endif()

add_test(NAME FrontPage.ShowsOpenCitiesLiveInChromium
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/front-page ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(FrontPage.ShowsOpenCitiesLiveInChromium PROPERTIES
  SKIP_RETURN_CODE 77 TIMEOUT 300)
