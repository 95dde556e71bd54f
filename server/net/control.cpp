#include "server/net/control.hpp"

#include <future>
#include <stdexcept>
#include <thread>

#include <boost/interprocess/sync/file_lock.hpp>
#include <fmt/format.h>

#include "proto/link/files.hpp"
#include "proto/wire/dial.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kTimeToStop{60};

std::filesystem::path stop_request_path(const std::filesystem::path& data) { return data / "stop"; }

bool is_in_use(const std::filesystem::path& data) {
  const std::filesystem::path lock = data / "lock";
  return std::filesystem::exists(lock) &&
         !boost::interprocess::file_lock(lock.string().c_str()).try_lock_sharable();
}

void require_server(const std::filesystem::path& data) {
  if (!is_in_use(data))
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
  // Another may have its port. Only now, since trying the lock could turn a starting server away.
  require_server(options.data);
  const std::string address = to_string(link->address);
  if (options.json)
    fmt::print("{{\"address\":\"{}\",\"tls\":{}}}\n", address, !link->pin.empty());
  else
    fmt::print("Borough answers at {}{}. The administrator's link is in {}\n", address,
               link->pin.empty() ? "" : " with TLS", admin_link_path(options.data).string());
}

void stop_server(const ControlOptions& options) {
  require_server(options.data);
  if (const auto asked = write_whole_file(stop_request_path(options.data), "", Readers::Owner);
      !asked)
    throw std::runtime_error(asked.error());
  for (const auto deadline = wire::Clock::now() + kTimeToStop; is_in_use(options.data);) {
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
