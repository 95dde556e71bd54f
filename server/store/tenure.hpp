#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

#include "proto/wire/loop.hpp"

namespace borough::server {

// The database gives each term a higher number than any before, and checks it in every commit.
using NodeId = std::int64_t;
inline constexpr NodeId kNoNode = 0;

// One of several nodes' present term, and the cities leased to it. A term that has lapsed never
// resumes: the node drops everything, and begins another. Safe on any thread.
class Tenure {
 public:
  // kNoNode once the term has lapsed.
  NodeId node() const;
  void begin(NodeId node, wire::Clock::time_point until);
  void renew(NodeId node, wire::Clock::time_point until);
  void lapse();

  // A node that is stopping takes no more cities.
  void leave();
  bool leaving() const;

  bool holds(const std::string& city) const;
  void add(const std::string& city);
  void remove(const std::string& city);
  std::int64_t load() const;
  std::vector<std::string> some_cities(std::int64_t at_most) const;

 private:
  mutable std::mutex mutex_;
  NodeId node_ = kNoNode;
  wire::Clock::time_point until_;
  bool leaving_ = false;
  std::unordered_set<std::string> cities_;
};

}  // namespace borough::server
