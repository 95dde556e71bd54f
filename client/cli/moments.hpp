#pragma once

#include <optional>
#include <string>

#include "client/cli/console.hpp"

// Finding the part of a city's past that someone means. `when` is as typed: a checkpoint, a moment,
// a time ago, "left" or "founding".
namespace borough::cli {

// Whether it has a meaning without being a checkpoint's name.
bool means_a_moment(const std::string& text);
client::Moment moment_named(Console& console, const std::string& city, const std::string& when);
client::Glimpse glimpse_at(Console& console, const std::string& city, const std::string& when);
// From the player's name, "--since" and "--until".
client::Span span_in(Console& console, const Arguments& given);
std::optional<client::Mark> latest_mark(const client::Timeline& timeline, client::MarkKind kind,
                                        const std::string& name = {});

}  // namespace borough::cli
