find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

borough_library(borough_test_support support USES borough_link borough_world GTest::gmock rapidcheck)
set_source_files_properties(support/paths.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS
    "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PROGRAM_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")

# borough_tests(TARGET DIRECTORY [USES target...] [RUNS program...])
# One test program of all the sources in and below a directory. It brings its own main.cpp or
# gets GoogleTest's.
function(borough_tests target directory)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES;RUNS")
  cmake_path(ABSOLUTE_PATH directory NORMALIZE)
  string(REGEX REPLACE "/$" "" directory ${directory})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  add_executable(${target} ${sources})
  borough_expose(${target} PRIVATE ${directory})
  target_link_libraries(${target} PRIVATE borough_test_support ${arg_USES} GTest::gmock_main)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  # Optimising test code takes far longer than running it.
  target_compile_options(${target} PRIVATE -O0)
  if(arg_RUNS)
    add_dependencies(${target} ${arg_RUNS})
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=20270102")
endfunction()

add_subdirectory(core)
add_subdirectory(client)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(e2e)
add_subdirectory(examples)
add_subdirectory(hosting)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(classic-bench bench/classic/main.cpp)
  target_link_libraries(classic-bench PRIVATE borough_classic borough_test_support fmt::fmt)
  add_executable(workers-bench bench/workers/main.cpp)
  target_link_libraries(workers-bench PRIVATE borough_metro borough_test_support fmt::fmt)
  borough_library(borough_load bench/load USES borough_session borough_wire fmt::fmt)
  add_executable(load-generator bench/load/main.cpp)
  target_link_libraries(load-generator PRIVATE borough_load borough_test_support fmt::fmt)
  add_executable(bare-send bench/bare_send/main.cpp)
endif()

add_executable(history-bench bench/history/main.cpp)
target_link_libraries(history-bench PRIVATE borough_session borough_test_support fmt::fmt)
add_dependencies(history-bench borough-server)

add_executable(traffic-bench bench/traffic/main.cpp)
target_link_libraries(traffic-bench PRIVATE borough_metro fmt::fmt)

# The comparison with the original engine lives with the reference data, outside the project.
add_test(NAME Fidelity.MatchesTheOriginalEngine
  COMMAND sh -c [[
    reference=${BOROUGH_REFERENCE_DIR:-../shared/reference}
    test -f "$reference/../tools/check-fidelity" || exit 77
    exec python3 "$reference/../tools/check-fidelity" "$0"]] $<TARGET_FILE:borough-server>
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(Fidelity.MatchesTheOriginalEngine PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)

if(BOROUGH_FUZZERS)
  add_subdirectory(fuzz)
endif()

if(BOROUGH_DESKTOP AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(bench/client)
  add_subdirectory(bench/window)
endif()
