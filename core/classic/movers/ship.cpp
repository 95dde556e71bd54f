#include "core/classic/movers/ship.hpp"

#include "core/classic/hazards.hpp"
#include "core/classic/movers/explosions.hpp"

namespace borough::classic {
namespace {

// It steers in one frame, and sails a tile in the next eight.
constexpr int kSailingFrames = 8;

bool is_fairway(TileId id) {
  return id == tiles::kChannel || id == tiles::kOpenSpanEastWest ||
         id == tiles::kOpenSpanNorthSouth;
}

bool is_passable_line(const City& city, TileId id) {
  return traits(id).over_water &&
         (traits(id).wire != 0 || traits(id).rail != 0 || city.agents != nullptr);
}

// False if it has run aground.
bool choose_course(City& city, Ship& ship) {
  const int first = city.random.below(kHeadingCount);
  TileId last_seen = tiles::kWater;
  for (int turn = 0; turn < kHeadingCount; ++turn) {
    const int course = turned(first, turn);
    const TilePos next = tile_under(ship.at) + kHeadings[course];
    if (course == ship.came_from || !city.land.contains(next)) continue;
    last_seen = city.land.at(next).id;
    const bool straight_ahead = turned(course, 4) == ship.came_from;
    if (is_fairway(last_seen) || (straight_ahead && is_passable_line(city, last_seen))) {
      ship.course = course;
      ship.came_from = turned(course, 4);
      ship.heading = turned_toward(ship.heading, course);
      return true;
    }
  }
  ship.course = city.random.below(kHeadingCount);
  ship.came_from = kNoHeading;
  return last_seen == tiles::kWater || is_passable_line(city, last_seen);
}

}  // namespace

void launch_ship(City& city) {
  if (city.movers.ship) return;
  const auto [width, height] = city.land.size();
  struct Edge {
    TileRect tiles;
    int inward;
  };
  const std::array<Edge, 4> edges{{{{{4, 0}, {width - 3, 0}}, 4},
                                   {{{0, 1}, {0, height - 3}}, 2},
                                   {{{4, height - 1}, {width - 3, height - 1}}, 0},
                                   {{{width - 1, 1}, {width - 1, height - 3}}, 6}}};
  for (const Edge& edge : edges) {
    if (city.movers.ship || !city.random.one_in(4)) continue;
    edge.tiles.for_each([&](TilePos pos) {
      if (city.land.at(pos).is_bare(tiles::kChannel) && !city.movers.ship)
        city.movers.ship = Ship{city.movers.new_body(middle_of(pos), edge.inward), edge.inward};
    });
  }
}

void move_ship(City& city) {
  Ship& ship = *city.movers.ship;
  if (ship.frames_left > 0) {
    --ship.frames_left;
    if (ship.heading == ship.course)
      ship.at = ship.at + kHeadings[ship.heading] * (kMoverUnitsPerTile / kSailingFrames);
    if (!city.land.contains(tile_under(ship.at))) city.movers.ship.reset();
    return;
  }
  ship.frames_left = kSailingFrames;
  if (ship.heading != ship.course) {
    ship.heading = turned_toward(ship.heading, ship.course);
  } else if (!choose_course(city, ship) && city.settings.accidents_happen()) {
    const TilePos aground = tile_under(ship.at);
    crash(city, city.movers.ship, Subject::Shipwreck);
    wreck(city, aground);
  }
}

}  // namespace borough::classic
