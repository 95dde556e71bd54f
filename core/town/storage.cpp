#include "core/town/storage.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/snapshot/archive.hpp"
#include "core/town/commands.hpp"
#include "core/town/description.hpp"
#include "core/town/survey.hpp"
#include "core/world/terrain.hpp"

template <>
struct borough::SnapshotMembers<borough::town::Accounts> {
  static auto tie(auto& it) {
    return std::tie(it.month, it.income, it.upkeep, it.funds, it.grew, it.shrank, it.people,
                    it.jobs, it.happiness);
  }
};

namespace borough::town {
namespace {

constexpr std::int64_t kFlat = -1;  // In place of a seed.

void transfer(auto& archive, auto& town) {
  archive("tile_ids", town.map.ids());
  archive("seed", town.seed);
  archive("funds", town.funds);
  archive("month", town.month);
  archive("tax", town.tax);
  archive("lessons", town.lessons);
  archive("solvent_months", town.solvent_months);
  archive("step", town.step);
  archive("frame", town.frame);
  archive("speed", town.speed);
  archive("frames_into_month", town.frames_into_month);
  archive("attended", town.attended);
  archive("ledger", town.ledger);
}

bool lies_in(std::int64_t value, std::int64_t low, std::int64_t high) {
  return value >= low && value <= high;
}

bool is_town_tile(TileId id) {
  return id == tiles::kDirt || id == tiles::kWater || id == tiles::kForest ||
         id == tiles::kParks.first || tiles::kPlainRoads.contains(id) ||
         tiles::kTownBuildings.contains(id);
}

bool is_sound(const Town& town) {
  // Beyond what any game reaches, and far from where a sum could overflow.
  constexpr std::int64_t kVast = 1'000'000'000'000'000;
  return std::ranges::all_of(town.map.ids(), is_town_tile) && lies_in(town.funds, -kVast, kVast) &&
         lies_in(town.month, kOpeningMonth, kVast) && lies_in(town.tax, 0, kMaxTax) &&
         lies_in(town.solvent_months, 0, kSolventMonthsToLearn) && lies_in(town.step, 0, kVast) &&
         lies_in(town.frame, 0, kVast) && lies_in(town.speed, 0, std::ssize(kFramesPerMonth) - 1) &&
         lies_in(town.frames_into_month, 0, std::ranges::max(kFramesPerMonth)) &&
         town.ledger.size() <= kLedgerMonths;
}

// Packing keeps a tile's kind, and may choose another picture of it.
TileMap with_town_pictures(TileMap map) {
  for (TileId& id : map.ids()) {
    if (traits(id).kind == TileKind::Forest) id = tiles::kForest;
    if (traits(id).kind == TileKind::Park) id = tiles::kParks.first;
  }
  return map;
}

}  // namespace

std::string save_snapshot(const Town& town) {
  SnapshotWriter writer;
  transfer(writer, town);
  return writer.finish(description());
}

std::expected<Town, std::string> load_snapshot(std::string_view bytes) {
  auto reader = SnapshotReader::open(bytes, description());
  if (!reader) return std::unexpected(reader.error());
  Town town;
  transfer(*reader, town);
  if (reader->error()) return std::unexpected(*reader->error());
  if (!is_sound(town)) return std::unexpected("the snapshot holds a value that is out of range");
  share_out_power(town.map);
  return town;
}

// A city's figures are funds, month, tax, lessons, solvent months and seed. A map has the seed.
Sketch sketch_of(const Town& town, SketchOf what) {
  const std::int64_t seed = town.seed ? std::int64_t{*town.seed} : kFlat;
  if (what == SketchOf::Terrain) return {what, first_land(town), {seed}};
  std::int64_t lessons = 0;
  for (std::size_t index = 0; index < kLessonCount; ++index)
    if (town.lessons[index]) lessons |= std::int64_t{1} << index;
  return {what, town.map, {town.funds, town.month, town.tax, lessons, town.solvent_months, seed}};
}

std::expected<Town, std::string> town_from(const Sketch& sketch) {
  if (const Size size = sketch.map.size(); size != kSize)
    return std::unexpected(fmt::format("a town is {} x {} tiles, and this map is {} x {}",
                                       kSize.width, kSize.height, size.width, size.height));
  const bool is_city = sketch.what == SketchOf::City;
  const std::vector<std::int64_t>& figures = sketch.figures;
  const std::size_t seed_index = is_city ? 5 : 0;
  if (figures.size() <= seed_index) return std::unexpected("a figure in the link is missing");

  Town town{.map = with_town_pictures(is_city ? sketch.map : terrain_of(sketch.map))};
  if (std::in_range<std::uint32_t>(figures[seed_index])) town.seed = figures[seed_index];
  if (is_city) {
    const auto small = [](std::int64_t value) {
      return static_cast<int>(std::clamp<std::int64_t>(value, -1, 100));
    };
    town.funds = figures[0];
    town.month = figures[1];
    town.tax = small(figures[2]);
    for (std::size_t index = 0; index < kLessonCount; ++index)
      town.lessons[index] = ((figures[3] >> index) & 1) != 0;
    town.solvent_months = small(figures[4]);
  }
  if (!is_sound(town)) return std::unexpected("the link holds a tile or a figure that no town has");
  town.step = town.month - kOpeningMonth;
  share_out_power(town.map);
  return town;
}

}  // namespace borough::town
