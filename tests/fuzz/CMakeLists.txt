# The readers are compiled again here, so that only the fuzzers pay for coverage counters.
get_target_property(reader_sources borough_formats SOURCES)
add_library(fuzzed_readers OBJECT ${reader_sources})
borough_expose(fuzzed_readers PUBLIC ${PROJECT_SOURCE_DIR}/core/formats)
borough_expose(fuzzed_readers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
borough_expose(fuzzed_readers PUBLIC ${PROJECT_SOURCE_DIR}/tests/core/rule_sets)
target_compile_definitions(fuzzed_readers PRIVATE ZLIB_CONST)
target_compile_options(fuzzed_readers PUBLIC -O1 -fsanitize=fuzzer)
target_link_options(fuzzed_readers PUBLIC -fsanitize=fuzzer)
target_link_libraries(fuzzed_readers
  PUBLIC borough_build Boost::json fmt::fmt pugixml::pugixml ZLIB::ZLIB)

add_executable(city_file_fuzzer city_file_fuzzer.cpp)
target_link_libraries(city_file_fuzzer PRIVATE fuzzed_readers)
add_executable(city_link_fuzzer city_link_fuzzer.cpp)
target_link_libraries(city_link_fuzzer PRIVATE fuzzed_readers borough_rule_sets)
add_executable(borough_file_fuzzer borough_file_fuzzer.cpp)
target_link_libraries(borough_file_fuzzer
  PRIVATE fuzzed_readers borough_rule_sets borough_snapshot_schema)

add_executable(write_fuzz_seeds write_seeds.cpp ../core/formats/samples.cpp)
borough_expose(write_fuzz_seeds PRIVATE ${PROJECT_SOURCE_DIR}/tests/core/formats)
target_link_libraries(write_fuzz_seeds PRIVATE borough_formats fmt::fmt ZLIB::ZLIB)

set_target_properties(city_file_fuzzer city_link_fuzzer borough_file_fuzzer write_fuzz_seeds
  PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME Fuzz.WritesItsSeeds COMMAND write_fuzz_seeds)
add_test(NAME Fuzz.CityFileReaderSurvivesMutatedFiles
  COMMAND city_file_fuzzer -seed=1 -runs=2000 corpus)
set_tests_properties(Fuzz.WritesItsSeeds PROPERTIES FIXTURES_SETUP fuzz_seeds)
set_tests_properties(Fuzz.CityFileReaderSurvivesMutatedFiles PROPERTIES
  FIXTURES_REQUIRED fuzz_seeds TIMEOUT 300)

# These two need no seeds: their input is a list of changes to sound cities that they make.
add_test(NAME Fuzz.LinksAreRefusedOrPlayable COMMAND city_link_fuzzer -seed=1 -runs=2000 -len_control=0 -max_len=64)
add_test(NAME Fuzz.BoroughFilesAreRefusedOrPlayable
  COMMAND borough_file_fuzzer -seed=1 -runs=500 -len_control=0 -max_len=64)
set_tests_properties(Fuzz.LinksAreRefusedOrPlayable Fuzz.BoroughFilesAreRefusedOrPlayable
  PROPERTIES TIMEOUT 300)

# These libraries are too large to compile twice, so they get the counters, which cost little.
foreach(library borough_access borough_codec borough_host borough_net borough_session)
  target_compile_options(${library} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

foreach(side server client)
  add_executable(${side}_fuzzer ${side}_fuzzer.cpp)
  borough_expose(${side}_fuzzer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_options(${side}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${side}_fuzzer
    PRIVATE borough_host borough_net borough_rule_sets borough_session borough_test_support)
  set_target_properties(${side}_fuzzer PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

# The server keeps what it is sent, so leaks are looked for at the end, and not after each input.
add_test(NAME Fuzz.ServerAnswersMutatedRequests
  COMMAND server_fuzzer -seed=1 -runs=1500 -detect_leaks=0)
add_test(NAME Fuzz.ClientSurvivesMutatedMessages COMMAND client_fuzzer -seed=1 -max_len=16384 -runs=10000)
set_tests_properties(Fuzz.ServerAnswersMutatedRequests Fuzz.ClientSurvivesMutatedMessages
  PROPERTIES TIMEOUT 300)
