#include "core/classic/movers/aircraft.hpp"

#include "core/classic/movers/explosions.hpp"

namespace borough::classic {
namespace {

// Distances are in sixteenths of a tile.
struct Handling {
  int straight_speed, diagonal_speed;
  int frames_per_turn;
};
constexpr Handling kPlaneHandling{8, 6, 5};
constexpr Handling kHelicopterHandling{5, 3, 4};

// A steady turn could circle a goal for ever without coming within reach.
constexpr int kFramesPerMissedTurn = 500;
constexpr int kRunwayTiles = 23;
constexpr int kFirstLeg = 200;
constexpr int kPlaneReach = 50;
constexpr int kPatrolFrames = 1500;
constexpr int kLandingReach = 30;
constexpr int kReportedTraffic = 170;
constexpr int kQuietFrames = 200;

void fly(Body& body, Point goal, Handling handling, std::int64_t frame) {
  if (frame % handling.frames_per_turn == 0 && frame % kFramesPerMissedTurn != 0)
    body.heading = turned_toward(body.heading, heading_toward(body.at, goal));
  const int speed = body.heading % 2 == 0 ? handling.straight_speed : handling.diagonal_speed;
  body.at = body.at + kHeadings[body.heading] * speed;
}

Point random_point(City& city, int margin) {
  const auto [width, height] = city.land.size();
  const int x = city.random.between(-margin, width * kMoverUnitsPerTile - 1 + margin);
  return {x, city.random.between(-margin, height * kMoverUnitsPerTile - 1 + margin)};
}

void watch_for_jams(City& city, Helicopter& helicopter) {
  if (helicopter.quiet_frames > 0) {
    --helicopter.quiet_frames;
    return;
  }
  const TilePos below = tile_under(helicopter.at);
  if (!city.land.contains(below) || city.maps.traffic.at(below) <= kReportedTraffic ||
      !city.random.one_in(8))
    return;
  report(city, Subject::Jam, below);
  helicopter.quiet_frames = kQuietFrames;
}

}  // namespace

void launch_plane(City& city, TilePos airport) {
  if (city.movers.plane) return;
  const int heading = airport.x > city.land.size().width - kRunwayTiles ? 6 : 2;
  const Point runway = middle_of(airport + Offset{2, 1});
  city.movers.plane =
      Plane{city.movers.new_body(runway, heading), runway + kHeadings[heading] * kFirstLeg};
}

void move_plane(City& city) {
  Movers& movers = city.movers;
  Plane& plane = *movers.plane;
  if (distance(plane.at, plane.goal) < kPlaneReach) plane.goal = random_point(city, kPlaneReach);
  fly(plane, plane.goal, kPlaneHandling, city.time.rule_frame);
  if (!city.land.contains(tile_under(plane.at))) {
    movers.plane.reset();
  } else if (city.settings.accidents_happen() && movers.helicopter &&
             collide(plane, *movers.helicopter)) {
    crash(city, movers.helicopter, Subject::HelicopterCrash);
    crash(city, movers.plane, Subject::PlaneCrash);
  }
}

void crash_plane(City& city, TilePos otherwise_over) {
  if (!city.movers.plane)
    city.movers.plane = Plane{city.movers.new_body(middle_of(otherwise_over))};
  crash(city, city.movers.plane, Subject::PlaneCrash);
}

void launch_helicopter(City& city, TilePos airport) {
  if (city.movers.helicopter) return;
  const Point pad = middle_of(airport);
  city.movers.helicopter =
      Helicopter{city.movers.new_body(pad, 4), random_point(city, 0), pad, kPatrolFrames};
}

void move_helicopter(City& city) {
  Movers& movers = city.movers;
  Helicopter& helicopter = *movers.helicopter;
  if (helicopter.patrol_frames > 0) {
    --helicopter.patrol_frames;
  } else if (movers.monster) {
    helicopter.goal = movers.monster->at;
  } else if (movers.tornado) {
    helicopter.goal = movers.tornado->at;
  } else if (distance(helicopter.at, helicopter.home) < kLandingReach) {
    movers.helicopter.reset();
    return;
  } else {
    helicopter.goal = helicopter.home;
  }
  watch_for_jams(city, helicopter);
  fly(helicopter, helicopter.goal, kHelicopterHandling, city.time.rule_frame);
}

}  // namespace borough::classic
