#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "client/session/requests.hpp"

// What people type. Each throws an error that shows the form expected.
namespace borough::cli {

TilePos parse_position(std::string_view text);
Size parse_size(std::string_view text);
std::uint64_t parse_seed(std::string_view text);

// A number, perhaps with "$", "%" or commas; on or off; or one of the figure's choices.
std::int64_t parse_figure_value(std::span<const RulesDescription> rules, const std::string& figure,
                                std::string_view text);
// "all", or overlays and "movers" with commas between.
client::Subscription parse_layers(std::string_view text);

// A whole number, perhaps with commas. Nothing for any other text.
std::optional<std::int64_t> parse_count(std::string_view text);
// As "30m", "12h" or "7d". Nothing for any other text.
std::optional<std::chrono::seconds> parse_duration(const std::string& text);

// Of these players and their names. Anyone may take any name, so it must be of one player alone.
client::PlayerId only_player_named(const std::string& name,
                                   const std::map<client::PlayerId, std::string>& known);

std::string lower_case(std::string_view text);

}  // namespace borough::cli
