#include "proto/link/link.hpp"

#include <algorithm>
#include <charconv>

#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/ipv4_address.hpp>
#include <boost/url/ipv6_address.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/parse_query.hpp>
#include <fmt/format.h>

#include "proto/link/files.hpp"

namespace borough {
namespace {

namespace urls = boost::urls;

constexpr std::size_t kMaxLinkBytes = 4096;
constexpr std::size_t kPinDigits = 64;

std::expected<Address, std::string> address_of(const urls::authority_view& authority) {
  Address address{.host = authority.host_address()};
  if (address.host.empty()) return std::unexpected("the host is missing");
  if (authority.has_userinfo()) return std::unexpected("a host cannot contain \"@\"");
  if (!authority.has_port()) return address;
  // port_number() wraps around at 65,536.
  const std::string port(authority.port());
  if (std::from_chars(port.data(), port.data() + port.size(), address.port).ec != std::errc{})
    return std::unexpected(fmt::format("the port \"{}\" is not between 0 and 65535", port));
  return address;
}

// A link holds only printable ASCII, so curly quotes and odd spaces go too.
std::string without_wrapping(std::string_view pasted) {
  // Words may come before it, and after it on its last line.
  if (const std::size_t start = pasted.find("borough://"); start != std::string_view::npos) {
    pasted.remove_prefix(start);
    const std::size_t last_field = pasted.rfind('=');
    if (last_field != std::string_view::npos &&
        pasted.find('\n', last_field) == std::string_view::npos)
      pasted = pasted.substr(0, pasted.find(' ', last_field));
  }
  std::string text(pasted);
  std::erase_if(text, [](char letter) {
    return letter <= ' ' || letter > '~' || std::string_view("<>\"'`()").contains(letter);
  });
  text.erase(text.find_last_not_of(".,;!?") + 1);
  if (text.starts_with('[')) text.erase(0, 1);
  if (std::ranges::count(text, ']') > std::ranges::count(text, '[') && text.ends_with(']'))
    text.pop_back();
  return text;
}

}  // namespace

std::expected<Address, std::string> parse_address(std::string_view text) {
  const auto authority = urls::parse_authority(text);
  if (!authority) return std::unexpected(fmt::format("\"{}\" is not of the form HOST:PORT", text));
  return address_of(*authority);
}

std::string to_string(const Address& address) {
  if (address.host.contains(':')) return fmt::format("[{}]:{}", address.host, address.port);
  return fmt::format("{}:{}", address.host, address.port);
}

bool is_loopback(std::string_view host) {
  if (const auto v4 = urls::parse_ipv4_address(host)) return v4->to_bytes()[0] == 127;
  if (const auto v6 = urls::parse_ipv6_address(host)) return *v6 == urls::ipv6_address::loopback();
  return urls::grammar::ci_is_equal(urls::string_view(host), urls::string_view("localhost"));
}

// No error repeats the text, which may hold a key.
std::expected<Link, std::string> parse_link(std::string_view text) {
  if (text.size() > kMaxLinkBytes) return std::unexpected("that is too long to be a server's link");
  const std::string clean = without_wrapping(text);
  const auto url = urls::parse_uri(clean);
  if (!url || !url->has_authority() ||
      !urls::grammar::ci_is_equal(url->scheme(), urls::string_view("borough")))
    return std::unexpected("that is not a server's link, which begins borough://HOST:PORT/");

  const auto address = address_of(url->authority());
  if (!address) return std::unexpected("the link is damaged: " + address.error());
  Link link{.address = *address};
  if (!url->segments().empty()) link.city = url->segments().front();

  const auto fields = urls::parse_query(url->encoded_fragment());
  if (!fields) return std::unexpected("the link is damaged after its \"#\"");
  for (const auto& field : *fields) {
    if (field.key == "key") link.key = std::string(field.value);
    if (field.key != "pin") continue;
    link.pin = std::string(field.value);
    if (link.pin.size() != kPinDigits)
      return std::unexpected("the link's fingerprint is cut or altered; copy the whole link");
  }
  return link;
}

std::string to_string(const Link& link) {
  std::string text = fmt::format("borough://{}/{}", to_string(link.address), link.city);
  if (!link.key.empty()) text += "#key=" + link.key;
  if (!link.pin.empty()) text += (link.key.empty() ? "#pin=" : "&pin=") + link.pin;
  return text;
}

std::filesystem::path default_data_dir() { return user_dir("XDG_DATA_HOME", ".local/share"); }

std::filesystem::path admin_link_path(const std::filesystem::path& data_dir) {
  return data_dir / "admin.link";
}

std::filesystem::path local_link_path(const std::filesystem::path& data_dir) {
  return data_dir / "local.link";
}

std::expected<Link, std::string> read_admin_link(const std::filesystem::path& data_dir) {
  const auto text = read_whole_file(local_link_path(data_dir), kMaxLinkBytes);
  if (!text) return std::unexpected(text.error());
  return parse_link(*text);
}

}  // namespace borough
