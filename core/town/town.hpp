#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/city/reports.hpp"
#include "core/town/constants.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/tile_map.hpp"

namespace borough::town {

// Homes, shops and workshops, in the order of Zone.
using ByZone = std::array<int, kZones.size()>;
constexpr std::size_t index_of(Zone zone) { return static_cast<std::size_t>(zone); }

// A month that has ended.
struct Accounts {
  std::int64_t month = 0;
  Money income = 0, upkeep = 0, funds = 0;
  ByZone grew{}, shrank{};
  int people = 0, jobs = 0, happiness = 0;
  bool operator==(const Accounts&) const = default;
};

// All else, from power to happiness, follows from these: see Survey.
struct Town {
  TileMap map{kSize};
  std::optional<std::uint32_t> seed{};  // Of the land, unless it is flat.
  Money funds = kOpeningFunds;
  std::int64_t month = kOpeningMonth;
  int tax = kUsualTax;
  std::array<bool, kLessonCount> lessons{};
  int solvent_months = 0;  // In a row, and no more than the last lesson asks for.

  std::int64_t step = 0;  // Rises with each month and each fresh start.
  std::int64_t frame = 0;
  int speed = 0;
  int frames_into_month = 0;
  bool attended = true;
  std::vector<Accounts> ledger{};  // Oldest first.

  std::vector<Notice> notices{};  // Not saved.
};

inline std::optional<Zone> zone_of(TileId id) {
  if (!tiles::kTownZones.contains(id)) return std::nullopt;
  return static_cast<Zone>((id - tiles::kTownZones.first) / (tiles::kTownTopLevel + 1));
}

inline bool is_kind(Tile tile, TileKind kind) { return traits(tile.id).kind == kind; }

void in_reading_order(auto&& visit) {
  for (int y = 0; y < kSize.height; ++y)
    for (int x = 0; x < kSize.width; ++x) visit(TilePos{x, y});
}

void post(Town& town, NoticeKind kind, std::string subject, std::string text);

}  // namespace borough::town
