#include "tests/bench/load/crowd.hpp"

#include <stdexcept>
#include <utility>

#include "proto/wire/loop.hpp"

namespace borough::bench {

Crowd::Crowd(Link link)
    : link_(std::move(link)),
      identity_(client::new_identity("Load")),
      loop_(std::make_shared<wire::Loop>()) {}

client::Session& Crowd::add() {
  const auto wake = [this, index = sessions_.size()] {
    const std::scoped_lock lock(mutex_);
    woken_.push_back(index);
    if (woken_.size() == 1) first_woken_.notify_one();
  };
  return sessions_.emplace_back(link_, identity_, client::SessionEvents{.wake = wake}, loop_);
}

void Crowd::run_until(const std::function<bool()>& done) {
  const auto deadline = wire::Clock::now() + std::chrono::minutes(10);
  while (!done()) {
    if (wire::Clock::now() > deadline) throw std::runtime_error("the server has stopped answering");
    std::unique_lock lock(mutex_);
    first_woken_.wait_for(lock, std::chrono::milliseconds(5), [this] { return !woken_.empty(); });
    const std::vector<std::size_t> woken = std::exchange(woken_, {});
    lock.unlock();
    for (const std::size_t index : woken) sessions_[index].poll();
  }
}

}  // namespace borough::bench
