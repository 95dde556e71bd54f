borough_library(borough_session session
  USES borough_city borough_link PRIVATELY Boost::headers borough_codec borough_wire fmt::fmt)

borough_library(borough_cli cli USES borough_session PRIVATELY borough_codec Boost::json fmt::fmt)
add_executable(boroughctl cli/main.cpp)
target_link_libraries(boroughctl PRIVATE borough_cli borough_usage CLI11::CLI11)
target_compile_definitions(boroughctl PRIVATE BOROUGH_VERSION="${PROJECT_VERSION}")

if(BOROUGH_DESKTOP)
  add_subdirectory(desktop)
endif()
