#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <string>
#include <string_view>

namespace borough {

inline constexpr std::uint16_t kDefaultPort = 7420;

struct Address {
  std::string host{};  // A name or a numeric address, with no brackets.
  std::uint16_t port = kDefaultPort;
  bool operator==(const Address&) const = default;
};

// From "HOST" or "HOST:PORT". Errors here are sentences that name the cause.
std::expected<Address, std::string> parse_address(std::string_view text);
std::string to_string(const Address& address);
bool is_loopback(std::string_view host);

// borough://HOST:PORT/CITY#key=KEY&pin=PIN
struct Link {
  Address address{};
  std::string city{};  // An id, or empty for the lobby.
  std::string key{};   // The secret that lets its holder in. Never show or log it.
  std::string pin{};   // The fingerprint of the server's TLS key.
  bool operator==(const Link&) const = default;
};

// Forgives what chat and mail add: spaces, line breaks, brackets, quotes and a full stop.
std::expected<Link, std::string> parse_link(std::string_view text);
std::string to_string(const Link& link);

// Where borough-server keeps its data unless told otherwise.
std::filesystem::path default_data_dir();
std::filesystem::path admin_link_path(const std::filesystem::path& data_dir);
// Holds the same key, with an address that works on the server's own machine.
std::filesystem::path local_link_path(const std::filesystem::path& data_dir);
// For this machine, as the server wrote it when it last started.
std::expected<Link, std::string> read_admin_link(const std::filesystem::path& data_dir);

}  // namespace borough
