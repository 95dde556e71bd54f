#include "server/telemetry/log.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace borough::server {
namespace {

spdlog::logger& logger() {
  static const auto shared = spdlog::stderr_logger_mt("borough");
  return *shared;
}

}  // namespace

void log_info(std::string_view line) { logger().log(spdlog::level::info, line); }
void log_warning(std::string_view line) { logger().log(spdlog::level::warn, line); }

}  // namespace borough::server
