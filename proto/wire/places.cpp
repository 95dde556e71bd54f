#include "proto/wire/places.hpp"

#include <algorithm>
#include <utility>

namespace borough::wire {
namespace {

namespace ip = boost::asio::ip;

// With IPv6, one household has every address that begins with the same eight bytes.
ip::address network_of(const ip::address& caller) {
  if (caller.is_v4()) return caller;
  auto bytes = caller.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return ip::address_v6(bytes);
}

long holders_of(const std::shared_ptr<char>& token) { return token.use_count() - 1; }

}  // namespace

std::shared_ptr<void> Places::take(const ip::address& caller) {
  if (by_network_.size() >= forget_at_) forget_the_absent();
  Token& own = by_network_[network_of(unmapped(caller))];
  if (!own) own = std::make_shared<char>();
  const int kept = holders_of(own) < reserve_.for_each_address ? reserve_.places : 0;
  if (holders_of(all_) >= count_ + kept) return nullptr;
  return std::make_shared<std::pair<Token, Token>>(all_, own);
}

void Places::forget_the_absent() {
  std::erase_if(by_network_, [](const auto& network) { return holders_of(network.second) == 0; });
  forget_at_ = 2 * by_network_.size() + 1;
}

ip::address unmapped(const ip::address& peer) {
  if (!peer.is_v6() || !peer.to_v6().is_v4_mapped()) return peer;
  return ip::make_address_v4(ip::v4_mapped, peer.to_v6());
}

}  // namespace borough::wire
