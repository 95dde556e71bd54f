#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <string>

#include "proto/link/link.hpp"
#include "proto/wire/channel.hpp"
#include "proto/wire/loop.hpp"

namespace borough::wire {

struct DialFailure {
  enum class Step : std::uint8_t { Resolve, Connect, Secure, Upgrade };
  Step step{};
  std::string cause{};
};

using OnDialled =
    std::move_only_function<void(std::expected<std::shared_ptr<Channel>, DialFailure>)>;

// Call it on the loop. With a pin it speaks TLS to that key alone. Without one it speaks plainly to
// loopback, and to any other host TLS with a certificate that the system trusts.
void dial(Loop& loop, const Address& address, const std::string& pin, OnDialled handler);

}  // namespace borough::wire
