#include "core/rule_sets/portable.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/formats/borough_file.hpp"
#include "core/formats/city_link.hpp"
#include "core/rule_sets/rule_sets.hpp"

namespace borough {
namespace {

using OrCause = std::expected<NamedCity, std::string>;

OrCause found_as(const RuleSet& rules, const CityOptions& options, std::string name) {
  auto founded = rules.found(options);
  if (!founded) return std::unexpected(founded.error());
  return NamedCity{std::move(*founded), std::move(name)};
}

bool takes_over(const RuleSet* asked, const std::string& own) {
  return asked != nullptr && !own.empty() && asked->description().based_on == own;
}

std::expected<const RuleSet*, std::string> own_rules(const std::string& name,
                                                     const RuleSet* asked) {
  const RuleSet* own = find_rule_set(name);
  if (own == nullptr)
    return std::unexpected("this city has rules that this version of Borough does not");
  if (asked != nullptr && asked != own && !takes_over(asked, name))
    return std::unexpected(fmt::format("this city has the {} rules, and cannot take the {} rules",
                                       name, asked->description().name));
  return own;
}

// Bare terrain suits any rules that take a map of its size.
OrCause open_link(const RuleSet* asked, CityOptions options) {
  auto link = read_city_link(*std::exchange(options.file, std::nullopt));
  if (!link) return std::unexpected(link.error());
  const bool any_rules = link->sketch.what == SketchOf::Terrain && asked != nullptr;
  const auto rules =
      any_rules || takes_over(asked, link->rules) ? asked : own_rules(link->rules, asked);
  if (!rules) return std::unexpected(rules.error());
  options.sketch = std::move(link->sketch);
  return found_as(**rules, options, link->name);
}

std::optional<std::string> adjust(Simulation& city, const CityOptions& options) {
  if (options.level) return "a .borough file has its own level";
  if (auto fault = fault_in_funds(options)) return fault;
  if (options.funds) {
    const Money funds = city.figures()[*index_by_name(city.rules().figures, "funds")];
    city.impose({.cost = funds - *options.funds});
  }
  for (const SetCommand& setting : options.settings)
    if (const Outcome set = city.apply(setting); !set) return set.error().message;
  return std::nullopt;
}

OrCause open_borough_file(const RuleSet* asked, CityOptions options) {
  const auto file = read_borough_file(*std::exchange(options.file, std::nullopt));
  if (!file) return std::unexpected(file.error());
  const auto rules = own_rules(file->rules, asked);
  if (!rules) return std::unexpected(rules.error());
  auto city = (*rules)->load(file->snapshot);
  if (!city) return std::unexpected(city.error());
  if (takes_over(asked, file->rules)) {
    options.sketch = (*city)->sketch(SketchOf::City);
    return found_as(*asked, options, file->name);
  }
  // The neighbours that it had are the original's.
  if (Borders* borders = (*city)->borders())
    for (const Side side : kSides) borders->reset(side, 0);
  if (const auto fault = adjust(**city, options)) return std::unexpected(*fault);
  return NamedCity{{std::move(*city)}, file->name};
}

}  // namespace

OrCause found_or_open(const RuleSet* rules, CityOptions options) {
  const bool is_file = options.file && is_borough_file(*options.file);
  if (!is_file && !(options.file && holds_city_link(*options.file)))
    return found_as(rules ? *rules : *rule_sets().front(), options, {});
  if (options.size || options.flat || !options.start.empty())
    return std::unexpected(
        "a link or a .borough file has its own map, so it takes no size or start and cannot be "
        "flat");
  return (is_file ? open_borough_file : open_link)(rules, std::move(options));
}

std::expected<std::string, std::string> export_city(const Simulation& city, const std::string& name,
                                                    std::string_view format) {
  const RulesDescription& rules = city.rules();
  if (format == "borough") return write_borough_file({rules.name, name, city.save()});
  if (format == "link") return city_link({rules.name, name, city.sketch(SketchOf::City)});
  if (format == "map-link") return city_link({rules.name, name, city.sketch(SketchOf::Terrain)});
  if (std::ranges::count(rules.export_formats, format) > 0) return city.export_as(format);
  return std::unexpected(fmt::format("a {} city can be exported as .{}, .link or .map-link",
                                     rules.name, fmt::join(rules.export_formats, ", .")));
}

}  // namespace borough
