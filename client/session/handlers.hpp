#pragma once

#include "client/session/session.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/session.pb.h"

namespace borough::client {

// Turns the server's reply into the caller's, by way of `read`.
template <typename Value, typename Read>
auto handler_for(Reply<Value> reply, Read read) {
  return [reply = std::move(reply), read](const std::expected<pb::Reply, Error>& outcome) {
    if (!reply) return;
    std::expected<Value, Error> result;
    try {
      result =
          outcome ? std::expected<Value, Error>(read(*outcome)) : std::unexpected(outcome.error());
    } catch (const codec::Malformed& error) {
      result = std::unexpected(Error{ErrorCode::Malformed, error.what()});
    }
    reply(std::move(result));
  };
}

inline auto handler_for(Reply<Done> reply) {
  return handler_for(std::move(reply), [](const pb::Reply&) { return Done{}; });
}

}  // namespace borough::client
