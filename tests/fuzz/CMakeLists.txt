# The reader is compiled again here, so that only the fuzzer pays for coverage counters.
get_target_property(reader_sources borough_formats SOURCES)
add_executable(city_file_fuzzer city_file_fuzzer.cpp ${reader_sources})
borough_expose(city_file_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/core/formats)
target_compile_definitions(city_file_fuzzer PRIVATE ZLIB_CONST)
target_compile_options(city_file_fuzzer PRIVATE -O1 -fsanitize=fuzzer)
target_link_options(city_file_fuzzer PRIVATE -fsanitize=fuzzer)
target_link_libraries(city_file_fuzzer
  PRIVATE borough_city Boost::json fmt::fmt pugixml::pugixml ZLIB::ZLIB)

add_executable(write_fuzz_seeds write_seeds.cpp ../core/formats/samples.cpp)
borough_expose(write_fuzz_seeds PRIVATE ${PROJECT_SOURCE_DIR}/tests/core/formats)
target_link_libraries(write_fuzz_seeds PRIVATE borough_formats fmt::fmt ZLIB::ZLIB)

set_target_properties(city_file_fuzzer write_fuzz_seeds PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME Fuzz.WritesItsSeeds COMMAND write_fuzz_seeds)
add_test(NAME Fuzz.CityFileReaderSurvivesMutatedFiles
  COMMAND city_file_fuzzer -seed=1 -runs=2000 corpus)
set_tests_properties(Fuzz.WritesItsSeeds PROPERTIES FIXTURES_SETUP fuzz_seeds)
set_tests_properties(Fuzz.CityFileReaderSurvivesMutatedFiles PROPERTIES
  FIXTURES_REQUIRED fuzz_seeds TIMEOUT 300)
