#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/city/simulation.hpp"

// Cities on their way in and out, under any rules. Errors are sentences that name the cause.
namespace borough {

struct NamedCity {
  FoundedCity founded{};
  std::string name{};  // As a link or a .borough file has it, unchecked; otherwise empty.
};

// The options' file may be a .borough file or the text of a link, and then has its own rules.
// Those asked for may be null, for the file's or else the default. Rules that are based on the
// file's take over as much of the city as a link holds.
std::expected<NamedCity, std::string> found_or_open(const RuleSet* rules, CityOptions options);

// As "borough", as "link" or "map-link", which give the link's text, or in a format of its rules.
std::expected<std::string, std::string> export_city(const Simulation& city, const std::string& name,
                                                    std::string_view format);

}  // namespace borough
