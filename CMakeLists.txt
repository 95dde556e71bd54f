cmake_minimum_required(VERSION 3.25)
project(Borough VERSION 0.1.0 LANGUAGES CXX)

option(BOROUGH_DESKTOP "Build the desktop client, which needs Qt" ON)
option(BOROUGH_TESTS "Build the tests and benchmarks" ON)
option(BOROUGH_FUZZERS "Build the fuzzers, which need clang" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL 3.0 REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(Protobuf REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.40 REQUIRED) # Before it, a backup was not flushed to the disk.
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

add_subdirectory(core)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client)
include(cmake/Install.cmake)

if(BOROUGH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
