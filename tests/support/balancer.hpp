#pragma once

#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

#include "proto/link/link.hpp"

namespace borough::test {

// One address on loopback for several servers, as a load balancer gives: each connection goes to
// the next of them that accepts it.
class Balancer {
 public:
  Balancer();
  Balancer(const Balancer&) = delete;
  Balancer& operator=(const Balancer&) = delete;
  ~Balancer();

  const Address& address() const { return address_; }
  void add(std::uint16_t port);

 private:
  void accept_all();
  int connect_to_next();

  int listening_;
  Address address_;
  std::mutex mutex_;
  std::vector<std::uint16_t> ports_;
  std::size_t next_ = 0;
  std::vector<int> sockets_;
  std::vector<std::jthread> pumps_;
  std::jthread acceptor_;
};

}  // namespace borough::test
