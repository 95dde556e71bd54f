#pragma once

#include <functional>
#include <utility>

#include "server/access/refusal.hpp"

namespace borough::server {

// Sends the reply. Call it once, on any thread.
using Answer = std::function<void(OrError<pb::Reply>)>;

template <typename Message>
pb::Reply reply_with(Message* (pb::Reply::*field)(), Message message) {
  pb::Reply reply;
  *(reply.*field)() = std::move(message);
  return reply;
}

inline pb::Reply done() { return reply_with(&pb::Reply::mutable_done, {}); }

template <typename Message>
auto answer_in(Message* (pb::Reply::*field)(), const Answer& answer) {
  return [field, answer](OrError<Message> outcome) {
    if (outcome)
      answer(reply_with(field, std::move(*outcome)));
    else
      answer(std::unexpected(outcome.error()));
  };
}

inline auto answer_done(const Answer& answer) {
  return [answer](const OrError<void>& outcome) {
    answer(outcome ? OrError<pb::Reply>(done()) : std::unexpected(outcome.error()));
  };
}

// For a job of the store that may refuse.
auto flattened(auto then) {
  return [then = std::move(then)](auto outcome) { then(flatten(std::move(outcome))); };
}

}  // namespace borough::server
