#include "server/service/control.hpp"

#include <future>
#include <stdexcept>
#include <thread>

#include <fmt/format.h>

#include "proto/link/data_lock.hpp"
#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"
#include "proto/wire/dial.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kTimeToStop{60};

std::filesystem::path stop_request_path(const std::filesystem::path& data) { return data / "stop"; }

void require_server(const std::filesystem::path& data) {
  if (!DataLock::is_held(data))
    throw std::runtime_error(fmt::format("no server is running on {}", data.string()));
}

void require_answer(const Link& link) {
  std::promise<std::optional<wire::DialFailure>> dialled;
  auto outcome = dialled.get_future();
  wire::Loop loop;
  loop.post([&] {
    wire::dial(loop, link.address, link.pin, [&](const auto& channel) {
      dialled.set_value(channel ? std::nullopt : std::optional(channel.error()));
    });
  });
  if (const auto failure = outcome.get())
    throw std::runtime_error(
        fmt::format("no server answers at {}: {}", to_string(link.address), failure->cause));
}

}  // namespace

void print_status(const ControlOptions& options) {
  const auto link = read_admin_link(options.data);
  if (!link) throw std::runtime_error("no server has run there: " + link.error());
  require_answer(*link);
  require_server(options.data);  // Another may have its port.
  const std::string address = to_string(link->address);
  if (options.json)
    fmt::print("{{\"address\":\"{}\",\"tls\":{}}}\n", address, !link->pin.empty());
  else
    fmt::print("Borough answers at {}{}. The administrator's link is in {}\n", address,
               link->pin.empty() ? "" : " with TLS", admin_link_path(options.data).string());
}

void stop_server(const ControlOptions& options) {
  require_server(options.data);
  or_throw(write_whole_file(stop_request_path(options.data), "", Readers::Owner));
  for (const auto deadline = wire::Clock::now() + kTimeToStop; DataLock::is_held(options.data);) {
    if (wire::Clock::now() > deadline)
      throw std::runtime_error(
          fmt::format("the server has not stopped in {} seconds", kTimeToStop.count()));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  fmt::print("{}\n",
             options.json ? R"({"stopped":true})" : "The server has saved its cities and stopped.");
}

bool take_stop_request(const std::filesystem::path& data) {
  std::error_code none_can_be_read;
  return std::filesystem::remove(stop_request_path(data), none_can_be_read);
}

}  // namespace borough::server
