borough_library(borough_world world)
borough_library(borough_city city USES borough_world PRIVATELY fmt::fmt)
borough_library(borough_build build USES borough_city PRIVATELY fmt::fmt)
borough_library(borough_formats formats
  USES borough_city PRIVATELY borough_build Boost::json fmt::fmt pugixml::pugixml ZLIB::ZLIB)
target_compile_definitions(borough_formats PRIVATE ZLIB_CONST)

borough_protobuf(borough_snapshot_schema snapshot/snapshot.proto)
borough_library(borough_snapshot snapshot
  USES borough_city PRIVATELY borough_snapshot_schema fmt::fmt)

borough_library(borough_classic classic
  USES borough_formats PRIVATELY borough_build borough_maps borough_snapshot fmt::fmt)
# The rules are one unit, so that the scan can inline across files; hosting them is another.
file(GLOB classic_rules classic/*.cpp classic/movers/*.cpp)
file(GLOB classic_hosting classic/hosting/*.cpp)
set_target_properties(borough_classic PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${classic_rules} PROPERTIES UNITY_GROUP rules)
set_source_files_properties(${classic_hosting} PROPERTIES UNITY_GROUP hosting)
# Even the presets without a build type optimise, or tests that run a century would take minutes.
target_compile_options(borough_classic PRIVATE $<$<CONFIG:Release>:-O3> $<$<CONFIG:>:-O1>)

borough_library(borough_metro metro
  USES borough_classic PRIVATELY borough_build borough_maps borough_snapshot fmt::fmt)
# As for classic: the traffic is one unit, and is optimised in every preset.
file(GLOB metro_traffic metro/traffic/*.cpp)
file(GLOB metro_workforce metro/workforce/*.cpp metro/region/*.cpp)
file(GLOB metro_city metro/*.cpp metro/hosting/*.cpp)
set_target_properties(borough_metro PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${metro_traffic} PROPERTIES UNITY_GROUP traffic)
set_source_files_properties(${metro_workforce} PROPERTIES UNITY_GROUP workforce)
set_source_files_properties(${metro_city} PROPERTIES UNITY_GROUP city)
target_compile_options(borough_metro PRIVATE -fno-math-errno $<$<CONFIG:Release>:-O3> $<$<CONFIG:>:-O1>)

borough_library(borough_town town USES borough_city PRIVATELY borough_build borough_snapshot fmt::fmt)

borough_library(borough_rule_sets rule_sets
  USES borough_city PRIVATELY borough_classic borough_formats borough_metro borough_town fmt::fmt)
borough_library(borough_maps maps USES borough_formats PRIVATELY borough_build)
