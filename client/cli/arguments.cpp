#include "client/cli/arguments.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

namespace borough::cli {
namespace {

template <typename Number>
std::optional<Number> whole_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string without(std::string_view text, std::string_view unwanted) {
  std::string kept(text);
  std::erase_if(kept, [&](char letter) { return unwanted.contains(letter); });
  return kept;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, without(text, " ()"), [&](char letter) { return letter == separator; });
  return parts;
}

std::pair<int, int> parse_pair(std::string_view text, char separator, std::string_view form) {
  const auto parts = split(boost::replace_all_copy(lower_case(text), "×", "x"), separator);
  const auto first = whole_number<int>(parts.front());
  const auto second = whole_number<int>(parts.back());
  if (parts.size() != 2 || !first || !second)
    throw std::runtime_error(fmt::format("\"{}\" is not {}", text, form));
  return {*first, *second};
}

}  // namespace

std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

TilePos parse_position(std::string_view text) {
  const auto [x, y] = parse_pair(text, ',', "a position, such as 12,30");
  return {x, y};
}

Size parse_size(std::string_view text) {
  const auto [width, height] = parse_pair(text, 'x', "a size, such as 120x100");
  return {width, height};
}

std::optional<std::int64_t> parse_count(std::string_view text) {
  return whole_number<std::int64_t>(without(text, ","));
}

std::uint64_t parse_seed(std::string_view text) {
  if (const auto seed = whole_number<std::uint64_t>(text)) return *seed;
  throw std::runtime_error(fmt::format("\"{}\" is not a seed, which is a whole number", text));
}

std::int64_t parse_figure_value(std::span<const RulesDescription> rules, const std::string& figure,
                                std::string_view text) {
  if (const auto number = whole_number<std::int64_t>(without(text, "$%, "))) return *number;
  const std::string word = lower_case(text);
  std::vector<std::string> choices;
  for (const RulesDescription& described : rules) {
    const auto index = index_by_name(described.figures, figure);
    if (!index) continue;
    const FigureSpec& spec = described.figures[*index];
    choices = spec.unit == Unit::Switch ? std::vector<std::string>{"off", "on"} : spec.choices;
    const auto chosen = std::ranges::find(choices, word, lower_case);
    if (chosen != choices.end()) return chosen - choices.begin();
  }
  throw std::runtime_error(
      fmt::format("\"{}\" is not a whole number{}{}", text,
                  choices.empty() ? "" : ", nor one of: ", fmt::join(choices, ", ")));
}

client::Subscription parse_layers(std::string_view text) {
  client::Subscription view;
  for (const std::string& layer : split(lower_case(text), ',')) {
    if (layer == "all")
      view.all_overlays = view.movers = true;
    else if (layer == "movers")
      view.movers = true;
    else if (!layer.empty())
      view.overlays.push_back(layer);
  }
  return view;
}

std::optional<std::chrono::seconds> parse_duration(const std::string& text) {
  const std::map<std::string, std::int64_t> units{{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  std::uint16_t count = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  const auto unit = units.find(lower_case(rest));
  if (error != std::errc() || count == 0 || unit == units.end()) return std::nullopt;
  return std::chrono::seconds(count * unit->second);
}

client::PlayerId only_player_named(const std::string& name,
                                   const std::map<client::PlayerId, std::string>& known) {
  std::vector<client::PlayerId> named;
  for (const auto& [player, their_name] : known)
    if (lower_case(their_name) == lower_case(name)) named.push_back(player);
  if (named.size() == 1) return named.front();
  throw std::runtime_error(
      named.empty()
          ? fmt::format("the city knows no player \"{}\"", name)
          : fmt::format("several players are named \"{}\"; use a number, such as {} or {}", name,
                        named[0], named[1]));
}

}  // namespace borough::cli
