#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <tuple>

#include "client/session/session.hpp"

namespace borough::client {

// Makes a request and waits for its reply, for programs with no event loop:
//   await(session, timeout, &Session::inspect, "Leeds", TilePos{3, 4})
template <typename... Parameters>
auto await(Session& session, std::chrono::milliseconds timeout,
           void (Session::*request)(Parameters...), const auto&... arguments) {
  using Callback = std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>;
  return [&]<typename Outcome>(const std::function<void(Outcome)>& /*callback*/) {
    // Shared, because the reply may still come after the timeout.
    const auto outcome = std::make_shared<std::optional<Outcome>>();
    (session.*request)(arguments..., [outcome](Outcome given) { *outcome = std::move(given); });
    if (session.run_until([&] { return outcome->has_value(); }, timeout))
      return std::move(**outcome);
    return Outcome(std::unexpected(
        Error{ErrorCode::Disconnected, session.state() == ConnectionState::Reconnecting
                                           ? session.failure().message
                                           : "the server did not answer in time"}));
  }(Callback{});
}

}  // namespace borough::client
