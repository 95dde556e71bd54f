#pragma once

#include <cstddef>
#include <map>
#include <memory>

#include <boost/asio/ip/address.hpp>

#include "proto/wire/listener.hpp"

namespace borough::wire {

// Room for connections. One address may fill it, as a proxy must, but cannot take the reserve.
class Places {
 public:
  Places(int count, Reserve reserve) : count_(count), reserve_(reserve) {}

  // Null if there is none for this caller. Dropping it, on any thread, frees the place.
  std::shared_ptr<void> take(const boost::asio::ip::address& caller);

 private:
  // Counted by its copies.
  using Token = std::shared_ptr<char>;

  void forget_the_absent();

  int count_;
  Reserve reserve_;
  Token all_ = std::make_shared<char>();
  std::map<boost::asio::ip::address, Token> by_network_;
  std::size_t forget_at_ = 0;
};

// A listener on "::" sees an IPv4 peer at a mapped address.
boost::asio::ip::address unmapped(const boost::asio::ip::address& peer);

}  // namespace borough::wire
