#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/city/borders.hpp"
#include "core/city/command.hpp"
#include "core/city/description.hpp"
#include "core/city/reports.hpp"
#include "core/city/sketch.hpp"
#include "core/city/street_life.hpp"
#include "core/world/grid.hpp"
#include "core/world/tile_map.hpp"

namespace borough {

// One city under any rule set: all that the server knows of it. The same snapshot, advanced and
// given the same commands at the same frames, always reaches the same state.
class Simulation {
 public:
  virtual ~Simulation() = default;

  virtual const RulesDescription& rules() const = 0;

  // Runs frames of 50 ms at the city's own speed. While paused it does nothing.
  virtual void advance(std::int64_t frames) = 0;
  // Frames run so far, which excludes paused time.
  virtual std::int64_t frame() const = 0;
  virtual bool paused() const = 0;

  virtual Outcome apply(const Command& command) = 0;
  // Writes a journalled effect as it is, for a journal that other rules wrote.
  virtual void impose(const Effect& effect) = 0;
  // Works out now what follows from the map, such as who has power, where the rules would take
  // their time. It is input: journal it.
  virtual void catch_up() {}
  // Random disasters strike only while a builder is there. It is input: journal it.
  virtual void set_attended(bool attended) = 0;
  virtual bool attended() const = 0;
  // Null unless the description has_borders.
  virtual Borders* borders() { return nullptr; }

  // Players see view_of() each tile.
  virtual const TileMap& tiles() const = 0;
  // A number for each column that changes whenever its view does, which spares a stream from
  // comparing every tile. A rule set that does not keep them gives none.
  virtual std::span<const std::uint32_t> column_editions() const { return {}; }
  // In the order of the description.
  virtual std::vector<std::int64_t> figures() const = 0;
  virtual Grid<std::uint8_t> overlay(std::size_t index) const = 0;
  virtual std::vector<Mover> movers() const = 0;
  virtual std::vector<Series> history() const = 0;
  // Newest first.
  virtual std::vector<LedgerLine> ledger() const { return {}; }
  // The tile must be on the map.
  virtual Inspection inspect(TilePos pos) const = 0;
  // Only rules with lanes have these. The area may reach off the map.
  virtual StreetLife street_life(TileRect /*area*/) const { return {}; }
  virtual std::optional<Inspection> inspect_vehicle(std::uint32_t /*id*/) const {
    return std::nullopt;
  }
  // How the roads as a whole are doing, and where their worst jams are.
  virtual std::optional<Inspection> inspect_traffic() const { return std::nullopt; }
  // One of an inspection's workers. Nothing once the worker has left the city.
  virtual std::optional<Inspection> inspect_worker(std::uint32_t /*id*/) const {
    return std::nullopt;
  }
  // Those posted since the last call; only the newest few are kept. They are not state.
  virtual std::vector<Notice> take_notices() = 0;

  // Uncompressed, and the same bytes for the same state.
  virtual std::string save() const = 0;
  virtual Sketch sketch(SketchOf what) const = 0;
  // In a format of this rule set alone. core/rule_sets/portable.hpp has those common to all.
  virtual std::expected<std::string, std::string> export_as(std::string_view format) const = 0;
};

// Equal for equal states, on every platform.
std::uint64_t state_hash(const Simulation& city);

// Far from where a sum of money could overflow.
inline constexpr Money kMaxStartingFunds = 1'000'000'000'000;

struct CityOptions {
  std::uint64_t seed = 0;
  std::optional<Size> size{};
  bool flat = false;
  std::optional<std::string> file{};  // The bytes of a city file.
  std::string start{};                // The name of a StartSpec.
  std::optional<int> level{};
  std::optional<Money> funds{};
  std::vector<SetCommand> settings{};
  std::optional<Sketch> sketch{};  // From a link, so it may hold any known tile and any figure.
};

// Nothing, unless the funds are out of range.
std::optional<std::string> fault_in_funds(const CityOptions& options);

struct FoundedCity {
  std::unique_ptr<Simulation> city{};
  std::vector<std::string> repairs{};  // What was wrong in the file, for the player.
};

// Errors are sentences that name the cause.
class RuleSet {
 public:
  virtual ~RuleSet() = default;

  virtual const RulesDescription& description() const = 0;
  virtual std::expected<FoundedCity, std::string> found(const CityOptions& options) const = 0;
  virtual std::expected<std::unique_ptr<Simulation>, std::string> load(
      std::string_view snapshot) const = 0;
};

}  // namespace borough
