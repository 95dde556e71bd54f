#include "core/classic/hosting/founding.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/classic/cycle.hpp"
#include "core/classic/hosting/commands.hpp"
#include "core/classic/hosting/description.hpp"
#include "core/classic/hosting/sketch.hpp"
#include "core/classic/hosting/soundness.hpp"
#include "core/classic/loading.hpp"
#include "core/maps/maps.hpp"
#include "core/world/terrain.hpp"

namespace borough::classic {
namespace {

std::string unplayable(Size size) {
  return fmt::format("a map's sides must be from {} to {} tiles, and this is {} x {}", kMinMapSide,
                     kMaxMapSide, size.width, size.height);
}

std::optional<std::string> start_fault(const CityOptions& options) {
  const std::vector<StartSpec>& starts = description().starts;
  const std::optional<std::size_t> index = index_by_name(starts, options.start);
  if (!index) {
    std::vector<std::string_view> names(starts.size());
    std::ranges::transform(starts, names.begin(), &StartSpec::name);
    return fmt::format("there is no such start; there are {}", fmt::join(names, ", "));
  }
  const StartSpec& start = starts[*index];
  if (start.needs_file == options.file.has_value()) return std::nullopt;
  return fmt::format(start.needs_file ? fmt::runtime("the {} scenario needs its map file")
                                      : fmt::runtime("{} has its own map, and takes no file"),
                     start.name);
}

std::optional<std::string> fault_in(const CityOptions& options) {
  if ((options.file || !options.start.empty()) && (options.size || options.flat))
    return "a city from a file or a start has its own map, so it takes no size and cannot be flat";
  const std::optional<Size> size = options.sketch ? options.sketch->map.size() : options.size;
  if (size && !is_playable(*size)) return unplayable(*size);
  if (options.level && (*options.level < 0 || *options.level > 2))
    return fmt::format("the level must be 0, 1 or 2, not {}", *options.level);
  if (auto fault = fault_in_funds(options)) return fault;
  return options.start.empty() ? std::nullopt : start_fault(options);
}

// It has run for a moment, so that there are cars on its roads from the first picture.
City lively_demo(std::uint64_t seed) {
  City city = load_city(demo_city(), seed);
  city.settings.attended = false;
  while (city.time.step < std::int64_t{kTicksPerMonth} * kPhases * 2) run_frame(city);
  city.settings.attended = true;
  return city;
}

std::expected<City, std::string> lay_out(const CityOptions& options,
                                         std::vector<std::string>& repairs) {
  if (options.sketch) return city_from(*options.sketch, options.level.value_or(0), options.seed);
  if (options.start == kDemoStart) return lively_demo(options.seed);
  if (!options.file && options.start.empty()) {
    const Size size = options.size.value_or(kDefaultSize);
    return new_city(options.flat ? TileMap(size) : generate_terrain(size, options.seed),
                    options.level.value_or(0), options.seed);
  }

  const auto scenario = std::ranges::find(scenarios(), options.start, &Scenario::name);
  auto imported = options.file ? read_city_file(*options.file) : ImportedCity{scenario->map()};
  if (!imported) return std::unexpected(imported.error());
  if (const Size size = imported->city.map.size(); !is_playable(size))
    return std::unexpected(unplayable(size));
  if (const Money funds = imported->city.funds;
      funds < -kMaxStartingFunds || funds > kMaxStartingFunds)
    return std::unexpected(
        fmt::format("the file's funds are beyond {}", format_money(kMaxStartingFunds)));
  repairs = std::move(imported->repairs);
  City city = load_city(std::move(imported->city), options.seed);
  if (scenario != scenarios().end()) begin_scenario(city, *scenario);
  return city;
}

}  // namespace

std::expected<City, std::string> found_city(const CityOptions& options,
                                            std::vector<std::string>& repairs) {
  if (const std::optional<std::string> fault = fault_in(options)) return std::unexpected(*fault);
  std::expected<City, std::string> city = lay_out(options, repairs);
  if (!city) return city;
  city->settings.level = options.level.value_or(city->settings.level);
  city->budget.funds = options.funds.value_or(city->budget.funds);
  for (const SetCommand& setting : options.settings)
    if (const Outcome set = carry_out(*city, setting); !set)
      return std::unexpected(set.error().message);
  return city;
}

}  // namespace borough::classic
