# Lets a target and its users include the headers of one directory by their path from the
# project's root. The root itself is on no include path, so an include that goes against the
# dependencies does not compile.
function(borough_expose target scope directory)
  cmake_path(RELATIVE_PATH directory BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${directory} ${root}/${path} SYMBOLIC)
  target_include_directories(${target} ${scope} ${root})
endfunction()

# borough_library(TARGET DIRECTORY [USES target...] [PRIVATELY target...])
# A static library of all the sources in and below a directory.
function(borough_library target directory)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES;PRIVATELY")
  cmake_path(ABSOLUTE_PATH directory NORMALIZE)
  string(REGEX REPLACE "/$" "" directory ${directory})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp ${directory}/*.hpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${sources})
  borough_expose(${target} PUBLIC ${directory})
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATELY})
endfunction()

# borough_protobuf(TARGET FILE...)
# The classes of .proto files, included by their path from the root, as "proto/name.pb.h".
function(borough_protobuf target)
  set(root ${PROJECT_BINARY_DIR}/generated/${target})
  file(MAKE_DIRECTORY ${root})
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE schemas)
  string(REPLACE ${PROJECT_SOURCE_DIR} ${root} stems "${schemas}")
  list(TRANSFORM stems REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE sources)
  list(TRANSFORM stems REPLACE "\\.proto$" ".pb.h" OUTPUT_VARIABLE headers)
  add_custom_command(
    OUTPUT ${sources} ${headers}
    COMMAND protobuf::protoc --cpp_out=${root} -I ${PROJECT_SOURCE_DIR} ${schemas}
    DEPENDS ${schemas})
  add_custom_target(${target}_generate DEPENDS ${sources} ${headers})
  add_dependencies(generate ${target}_generate)
  add_library(${target} STATIC ${sources})
  add_dependencies(${target} ${target}_generate)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${target} SYSTEM PUBLIC ${root})
  target_compile_options(${target} PRIVATE -w)
  target_link_libraries(${target} PUBLIC protobuf::libprotobuf)
endfunction()

# Everything that must exist before the sources can be linted.
add_custom_target(generate)
