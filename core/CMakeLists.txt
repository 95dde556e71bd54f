borough_library(borough_world world)
borough_library(borough_city city USES borough_world PRIVATELY fmt::fmt)
borough_library(borough_build build USES borough_city PRIVATELY fmt::fmt)
borough_library(borough_formats formats
  USES borough_city PRIVATELY Boost::json fmt::fmt pugixml::pugixml ZLIB::ZLIB)
target_compile_definitions(borough_formats PRIVATE ZLIB_CONST)
