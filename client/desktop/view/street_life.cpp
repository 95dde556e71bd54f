#include "client/desktop/view/street_life.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/desktop/art/dice.hpp"
#include "client/desktop/art/lanes.hpp"

namespace borough::view {
namespace {

// A glide lasts longer than the gap between reports, so that one that comes late causes no halt.
constexpr float kGlideOverGap = 1.4F;
constexpr StreetLifePainter::Time kShortestGap{50}, kLongestGap{400};
// In tiles.
constexpr float kLongestSlip = 0.5F, kPickRadius = 0.22F;
constexpr float kTrainOnCrossing = 1.1F, kTrainNearCrossing = 4;
// A vehicle that has gone further between two reports jumps.
constexpr int kMostTilesSkipped = 6;
constexpr float kLeastTileWidthForBarriers = 22;
constexpr std::chrono::duration<float> kFadeTime{0.35F};
constexpr int kMakesOfPeople = 12;
constexpr float kStridesPerTile = 7;
constexpr int kPrivateCarMakes = art::kCarVariants - 2;

// The shortest way from one pose to a later one: the first's tile, and those between the two.
// Empty if there is none that is short.
std::vector<Pose> way_between(const Pose& last, const Pose& next, Network network,
                              const TileMap& map, const StreetLayer& streets) {
  struct Step {
    TilePos tile{};
    Side onward{};
    std::size_t after = 0;
    int skipped = 0;
  };
  // It searches backward, so that the steps link forward.
  std::vector<Step> steps{{next.tile + toward(next.from), opposite(next.from)}};
  std::size_t at = 0;
  for (; at < steps.size() && steps[at].tile != last.tile; ++at) {
    const Step step = steps[at];
    const int left = std::abs(step.tile.x - last.tile.x) + std::abs(step.tile.y - last.tile.y);
    if (step.skipped + left > kMostTilesSkipped || !map.contains(step.tile)) continue;
    const Sides ways = shape_at(network, map, streets, step.tile).ways;
    for (const Side side : kSides) {
      const TilePos before = step.tile + toward(side);
      if (has(ways, side) && std::ranges::find(steps, before, &Step::tile) == steps.end())
        steps.push_back({before, opposite(side), at, step.skipped + 1});
    }
  }
  if (at == steps.size()) return {};
  std::vector<Pose> way{last};
  way.back().to = steps[at].onward;
  while (at != 0) {
    at = steps[at].after;
    way.push_back(
        {steps[at].tile, opposite(way.back().to), steps[at].onward, way.back().to_lane, next.lane});
  }
  return way;
}

// As far as it can go without leaving its tile.
Vec2 nudged(Vec2 point, Vec2 by) {
  const auto along = [](float start, float change) {
    return std::clamp(start + change, std::floor(start),
                      std::max(start, std::floor(start) + 0.99F));
  };
  return {along(point.x, by.x), along(point.y, by.y)};
}

bool closes_crossing(const art::Course::Spot& train, Vec2 crossing) {
  const Vec2 gap = crossing - train.point;
  const float ahead = dot(gap, train.heading);
  return std::abs(dot(gap, right_of(train.heading))) < 0.5F && ahead > -kTrainOnCrossing &&
         ahead < kTrainNearCrossing;
}

void draw_barriers(Stage& stage, const Scene& scene, const std::vector<art::Course::Spot>& trains) {
  const Projection projection = stage.projection();
  if (projection.tile_width < kLeastTileWidthForBarriers) return;
  const PixelRect window = stage.window().grown(ceiling_of(projection.tile_width));
  for_each_tile_in(window, projection, scene.size(), [&](TilePos pos) {
    const art::Look look = scene.look_at(pos);
    if (look.subject != art::Subject::Street) return;
    const StreetShape shape = art::StreetPiece::of(look).shape;
    if (shape.control != Control::LevelCrossing) return;
    const Vec2 middle = middle_of(pos.x, pos.y);
    const bool closed = std::ranges::any_of(
        trains, [&](const art::Course::Spot& train) { return closes_crossing(train, middle); });
    for (const Side from : kSides)
      if (has(shape.ways, from))
        stage.put(art::Barrier{shape.arm(from), closed}.look(),
                  lifted(middle + art::post_for(shape, from), 0), right_of(art::outward(from)),
                  Stage::Footing::Shadowless);
  });
}

Rgb lamp_for(Aspect aspect, Side from) {
  const bool east_west = aspect >= Aspect::EastWestGreen;
  if (has(kEastWest, from) != east_west) return 0xff3226;
  return aspect == Aspect::NorthSouthAmber || aspect == Aspect::EastWestAmber ? 0xffc21a : 0x2cf06a;
}

void draw_light(Stage& stage, const TrafficLight& light, const StreetShape& shape) {
  for (const Side from : kSides) {
    if (!has(shape.ways, from)) continue;
    const Vec3 lamp = lifted(middle_of(light.tile.x, light.tile.y) + art::post_for(shape, from),
                             art::kSignalHeight);
    stage.glow(lamp, 0.06F + 0.03F * stage.darkness(), lamp_for(light.aspect, from), 0.3F);
    stage.glow(lamp, 0.036F, lamp_for(light.aspect, from), 1);
  }
}

void draw_beacon(Stage& stage, Vec3 roof, std::uint32_t id) {
  const Rgb colour = stage.phase(2.5F, static_cast<float>(id % 8) / 8) < 0.5F ? 0xff2a2a : 0x2a6bff;
  stage.glow(roof, 0.15F + 0.12F * stage.darkness(), colour, 0.35F);
  stage.glow(roof, 0.04F, colour, 1);
}

// A train is an engine and so many cars behind it.
art::Look look_of(const Vehicle& vehicle, int car, float along) {
  int makes = 4;
  if (vehicle.kind == VehicleKind::Car) makes = kPrivateCarMakes;
  if (vehicle.kind == VehicleKind::Walker) makes = kMakesOfPeople;
  const int make = static_cast<int>(art::scatter(static_cast<int>(vehicle.id)) % makes);
  const int frame = vehicle.kind == VehicleKind::Walker
                        ? (floor_of(along * kStridesPerTile * art::kStrideFrames) + make) &
                              (art::kStrideFrames - 1)
                        : 0;
  return art::Look::of(art::Subject::Vehicle, static_cast<int>(vehicle.kind), frame,
                       vehicle.kind == VehicleKind::Train ? car : make);
}

}  // namespace

art::Course::Spot StreetLifePainter::Glide::spot_at(float share, float behind) const {
  const float along = art::between(from, to, share) - behind - art::length_of(vehicle.kind) / 2;
  const int index = std::clamp(floor_of(along), 0, static_cast<int>(legs.size()) - 1);
  const auto& [pose, shape] = legs[index];
  const auto [point, heading] =
      art::spot_in_lane(shape, pose, vehicle.kind, along - static_cast<float>(index));
  return {nudged(middle_of(pose.tile.x, pose.tile.y) + point, slip * (1 - share)), heading};
}

void StreetLifePainter::Glide::head_for(const Vehicle& next, float share, const TileMap& map,
                                        const StreetLayer& streets) {
  const Network network = next.kind == VehicleKind::Train ? Network::Rail : Network::Road;
  const auto add = [&](const Pose& pose) {
    legs.push_back({pose, shape_at(network, map, streets, pose.tile)});
  };
  const Pose& pose = next.pose;
  const bool is_known = !legs.empty();
  const Vec2 was = is_known ? spot_at(share).point : Vec2{};
  from = art::between(from, to, share);
  const int passed = std::clamp(floor_of(from) - 1, 0, static_cast<int>(legs.size()));
  legs.erase(legs.begin(), legs.begin() + passed);
  from -= static_cast<float>(passed);

  const Pose last = legs.empty() ? pose : legs.back().pose;
  if (!legs.empty()) legs.pop_back();
  if (last.tile != pose.tile || last.from != pose.from) {
    // It may have gone through whole tiles since the last report.
    const std::vector<Pose> way = way_between(last, pose, network, map, streets);
    if (way.empty()) legs.clear();
    std::ranges::for_each(way, add);
  }
  const bool jumps =
      legs.empty() && (!is_known || last.tile != pose.tile || last.from != pose.from);
  add(pose);
  to = static_cast<float>(legs.size() - 1) + (static_cast<float>(pose.step) + 0.5F) / kStepsPerTile;
  if (jumps || from > to) from = to;
  vehicle = next;
  slip = {};
  if (is_known && length(was - spot_at(0).point) < kLongestSlip) slip = was - spot_at(0).point;
}

float StreetLifePainter::share_at(Time now) const {
  return std::clamp(
      std::chrono::duration<float>(now - reported_) / (between_reports_ * kGlideOverGap), 0.F, 1.F);
}

void StreetLifePainter::report(const StreetLife& life, const TileMap& map,
                               const StreetLayer& streets, Time now) {
  const float share = share_at(now);
  between_reports_ =
      (3 * between_reports_ + std::clamp(now - reported_, kShortestGap, kLongestGap)) / 4;
  reported_ = now;
  // Those who are there when the viewer comes do not fade in.
  const Time born = glides_.empty() ? now - std::chrono::seconds(1) : now;
  const auto see_off = [&](Glide& glide) {
    glide.from = glide.to = art::between(glide.from, glide.to, share);
    glide.slip = {};
    glide.since = now;
    leaving_.push_back(std::move(glide));
  };
  std::erase_if(leaving_, [now](const Glide& glide) { return now - glide.since >= kFadeTime; });
  std::vector<Glide> before = std::exchange(glides_, {});
  auto known = before.begin();
  for (const Vehicle& vehicle : life.vehicles) {
    if (!map.contains(vehicle.pose.tile)) continue;
    while (known != before.end() && known->vehicle.id < vehicle.id) see_off(*known++);
    const bool is_known = known != before.end() && known->vehicle.id == vehicle.id;
    glides_.push_back(is_known ? std::move(*known++) : Glide{.since = born});
    glides_.back().head_for(vehicle, share, map, streets);
  }
  std::for_each(known, before.end(), see_off);
  lights_.clear();
  for (const TrafficLight& light : life.lights)
    if (map.contains(light.tile))
      lights_.emplace_back(light, shape_at(Network::Road, map, streets, light.tile));
}

void StreetLifePainter::draw(Stage& stage, const Scene& scene, Time now) {
  const float share = share_at(now);
  gliding_ = share < 1 && !glides_.empty();
  const auto faded = [&](const Glide& glide) {
    const float part = std::clamp((now - glide.since) / kFadeTime, 0.F, 1.F);
    gliding_ = gliding_ || part < 1;
    return part;
  };
  for (Glide& glide : glides_) draw_one(stage, scene, glide, share, faded(glide));
  for (Glide& glide : leaving_) draw_one(stage, scene, glide, 1, 1 - faded(glide));
  for (const auto& [light, shape] : lights_) draw_light(stage, light, shape);
  std::vector<art::Course::Spot> trains;
  for (const Glide& glide : glides_)
    if (glide.vehicle.kind == VehicleKind::Train) trains.push_back(glide.spot_at(share));
  draw_barriers(stage, scene, trains);
}

void StreetLifePainter::draw_one(Stage& stage, const Scene& scene, Glide& glide, float share,
                                 float presence) {
  const Vehicle& vehicle = glide.vehicle;
  const bool is_train = vehicle.kind == VehicleKind::Train;
  // It comes from the kerb and goes there. People spread over the pavement.
  float aside = is_train ? 0 : (1 - presence) * (1 - presence) * 0.14F;
  if (vehicle.kind == VehicleKind::Walker)
    aside += (art::share_of(art::scatter(static_cast<int>(vehicle.id), 1)) - 0.5F) * 0.05F;
  for (int car = is_train ? 1 : 0; car >= 0; --car) {
    const auto [in_lane, heading] =
        glide.spot_at(share, static_cast<float>(car) * art::length_of(vehicle.kind));
    const Vec2 point = nudged(in_lane, right_of(heading) * aside);
    glide.drawn = point;
    if (presence == 0) continue;
    const TilePos tile{floor_of(point.x), floor_of(point.y)};
    const art::Look ground = scene.size().contains(tile) ? scene.look_at(tile) : art::Look{};
    const float height =
        surface_height(ground, point - middle_of(tile.x, tile.y)) + (is_train ? 0.02F : 0.008F);
    stage.put(look_of(vehicle, car, art::between(glide.from, glide.to, share)),
              lifted(point, height), heading, Stage::Footing::Grounded, presence);
    if (vehicle.beacon) draw_beacon(stage, lifted(point, height + 0.13F), vehicle.id);
  }
}

std::optional<std::uint32_t> StreetLifePainter::vehicle_near(Vec2 ground) const {
  const auto nearest = std::ranges::min_element(
      glides_, {}, [&](const Glide& glide) { return length(glide.drawn - ground); });
  if (nearest == glides_.end() || length(nearest->drawn - ground) > kPickRadius)
    return std::nullopt;
  return nearest->vehicle.id;
}

std::optional<Vec2> StreetLifePainter::place_of(std::uint32_t id) const {
  const auto found =
      std::ranges::find(glides_, id, [](const Glide& glide) { return glide.vehicle.id; });
  return found == glides_.end() ? std::nullopt : std::optional(found->drawn);
}

}  // namespace borough::view
