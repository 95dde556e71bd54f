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
constexpr float kLongestSlip = 4, kPickRadius = 0.22F;
constexpr std::chrono::duration<float> kFadeTime{0.35F};
constexpr int kMakesOfPeople = 12;
constexpr float kStridesPerTile = 7;
constexpr int kPrivateCarMakes = art::kCarVariants - 2;

std::optional<Side> side_facing(TilePos from, TilePos to) {
  const auto* side =
      std::ranges::find_if(kSides, [&](Side each) { return from + toward(each) == to; });
  return side == kSides.end() ? std::nullopt : std::optional(*side);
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
  return {middle_of(pose.tile.x, pose.tile.y) + point + slip * (1 - share), heading};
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

  // It may have gone through a whole tile since the last report.
  const Pose last = legs.empty() ? pose : legs.back().pose;
  const TilePos came_from = pose.tile + toward(pose.from);
  if (!legs.empty() && last.tile == pose.tile && last.from == pose.from) {
    legs.pop_back();
  } else if (!legs.empty() && last.tile == came_from) {
    legs.back().pose.to = opposite(pose.from);
  } else if (const auto side = side_facing(came_from, last.tile);
             side && map.contains(came_from) && !legs.empty()) {
    add({came_from, *side, opposite(pose.from), last.to_lane, pose.lane});
  } else {
    legs.clear();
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
    const Vec2 point = in_lane + right_of(heading) * aside;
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
