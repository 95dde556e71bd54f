#include "server/telemetry/log.hpp"

#include <atomic>

#include <boost/json/serialize.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace borough::server {
namespace {

spdlog::logger& logger() {
  static const auto shared = spdlog::stderr_logger_mt("borough");
  return *shared;
}

std::atomic<bool> writes_json = false;

void log_line(spdlog::level::level_enum level, std::string_view line) {
  if (writes_json)
    logger().log(level, boost::json::serialize(boost::json::string_view(line)));
  else
    logger().log(level, line);
}

}  // namespace

void log_as_json() {
  logger().set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})",
                       spdlog::pattern_time_type::utc);
  writes_json = true;
}

void log_info(std::string_view line) { log_line(spdlog::level::info, line); }
void log_warning(std::string_view line) { log_line(spdlog::level::warn, line); }

}  // namespace borough::server
