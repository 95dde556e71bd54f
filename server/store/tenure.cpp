#include "server/store/tenure.hpp"

#include <algorithm>
#include <iterator>

namespace borough::server {

NodeId Tenure::node() const {
  const std::scoped_lock lock(mutex_);
  return wire::Clock::now() < until_ ? node_ : kNoNode;
}

void Tenure::begin(NodeId node, wire::Clock::time_point until) {
  const std::scoped_lock lock(mutex_);
  node_ = node;
  until_ = until;
}

void Tenure::renew(NodeId node, wire::Clock::time_point until) {
  const std::scoped_lock lock(mutex_);
  if (node == node_ && wire::Clock::now() < until_) until_ = until;
}

void Tenure::lapse() { begin(kNoNode, {}); }

void Tenure::leave() {
  const std::scoped_lock lock(mutex_);
  leaving_ = true;
}

bool Tenure::leaving() const {
  const std::scoped_lock lock(mutex_);
  return leaving_;
}

bool Tenure::holds(const std::string& city) const {
  const std::scoped_lock lock(mutex_);
  return cities_.contains(city);
}

void Tenure::add(const std::string& city) {
  const std::scoped_lock lock(mutex_);
  cities_.insert(city);
}

void Tenure::remove(const std::string& city) {
  const std::scoped_lock lock(mutex_);
  cities_.erase(city);
}

std::int64_t Tenure::load() const {
  const std::scoped_lock lock(mutex_);
  return std::ssize(cities_);
}

std::vector<std::string> Tenure::some_cities(std::int64_t at_most) const {
  const std::scoped_lock lock(mutex_);
  return {cities_.begin(), std::next(cities_.begin(), std::min(at_most, std::ssize(cities_)))};
}

}  // namespace borough::server
