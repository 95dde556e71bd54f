borough_tests(e2e_tests . USES Boost::json borough_host borough_session borough_wire RUNS borough-server boroughctl)

add_test(NAME FrontPage.ShowsOpenCitiesLiveInChromium
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/front-page ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(FrontPage.ShowsOpenCitiesLiveInChromium PROPERTIES
  SKIP_RETURN_CODE 77 TIMEOUT 300)
