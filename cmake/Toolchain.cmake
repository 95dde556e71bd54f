set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(
  -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
  # A fused multiply-add rounds differently, and a city must replay alike on every CPU.
  -ffp-contract=off
  $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

if(WIN32)
  # Windows 10, and none of the macros that would take our names.
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOGDI NOMINMAX WIN32_LEAN_AND_MEAN)
  link_libraries(ws2_32 mswsock)
endif()

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_move_only_function functional HAS_MOVE_ONLY_FUNCTION)
if(NOT HAS_MOVE_ONLY_FUNCTION)
  add_compile_options("SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/move_only_function.hpp\"")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports these inside std::string and std::optional, in correct code.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
  # It takes every source in a unity batch for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let every checkout share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()
