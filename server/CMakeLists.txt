find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

borough_library(borough_telemetry telemetry PRIVATELY Boost::json prometheus-cpp::core spdlog::spdlog)
borough_protobuf(borough_journal_schema store/journal.proto)
target_link_libraries(borough_journal_schema PUBLIC borough_messages)
borough_library(borough_store store
  USES borough_messages borough_telemetry borough_wire borough_city
  PRIVATELY borough_codec Boost::headers fmt::fmt PkgConfig::Utf8proc PostgreSQL::PostgreSQL
            SQLite::SQLite3)
borough_library(borough_access access
  USES borough_codec borough_store PRIVATELY borough_rule_sets fmt::fmt)
borough_library(borough_host host
  USES borough_access PRIVATELY borough_build borough_journal_schema borough_rule_sets fmt::fmt)
borough_protobuf(borough_relay_schema cluster/relay.proto)
borough_library(borough_cluster cluster USES borough_host PRIVATELY borough_relay_schema fmt::fmt)
borough_library(borough_net net
  USES borough_access borough_link
  PRIVATELY borough_cluster borough_host borough_rule_sets Boost::headers fmt::fmt OpenSSL::Crypto PNG::PNG)
target_compile_definitions(borough_net PRIVATE BOROUGH_VERSION="${PROJECT_VERSION}")
borough_library(borough_service service
  USES borough_access borough_link
  PRIVATELY borough_cluster borough_net borough_rule_sets fmt::fmt)
borough_library(borough_config config
  PRIVATELY Boost::headers borough_link CLI11::CLI11 fmt::fmt tomlplusplus::tomlplusplus)
borough_library(borough_offline offline PRIVATELY borough_metro Boost::json fmt::fmt)

add_executable(borough-server main.cpp)
target_link_libraries(borough-server
  PRIVATE borough_config borough_offline borough_service borough_usage CLI11::CLI11)
target_compile_definitions(borough-server PRIVATE BOROUGH_VERSION="${PROJECT_VERSION}")
