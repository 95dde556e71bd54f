#pragma once

#include <expected>
#include <string>

#include "proto/session.pb.h"

namespace borough::server {

template <typename Value>
using OrError = std::expected<Value, pb::Error>;

inline std::unexpected<pb::Error> refuse(pb::Error::Code code, const std::string& message) {
  pb::Error error;
  error.set_code(code);
  error.set_message(message);
  return std::unexpected(std::move(error));
}

inline std::unexpected<pb::Error> store_failed(const std::string& cause) {
  return refuse(pb::Error::STORAGE, "the server's storage failed: " + cause);
}

// A job of the store may fail, or do its work and refuse.
template <typename Value>
OrError<Value> flatten(std::expected<OrError<Value>, std::string> outcome) {
  if (!outcome) return store_failed(outcome.error());
  return std::move(*outcome);
}

}  // namespace borough::server
