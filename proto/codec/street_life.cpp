#include "proto/codec/street_life.hpp"

#include <algorithm>

#include "proto/codec/protocol.hpp"

namespace borough::codec {
namespace {

constexpr int kCoordinateBits = 9, kStepBits = 5, kKindBits = 4, kHalfIdBits = 16;
static_assert(kMaxMapSide == 1 << kCoordinateBits && kStepsPerTile == 1 << kStepBits);
// In place of a number of tiles driven: the tile is given outright.
constexpr int kElsewhere = 3;
// More than the largest area can hold, with every lane full.
constexpr std::size_t kMaxVehiclesInView = 1U << 20U;

// Where a vehicle would be after so many more tiles, if it went straight on.
Vehicle driven(Vehicle vehicle, int tiles) {
  Pose& pose = vehicle.pose;
  if (tiles > 0)
    pose = {pose.tile + toward(pose.to) * tiles, opposite(pose.to), pose.to, pose.to_lane,
            pose.to_lane};
  return vehicle;
}

void write_tile(BitWriter& out, TilePos tile) {
  out.bits(tile.x, kCoordinateBits);
  out.bits(tile.y, kCoordinateBits);
}

TilePos read_tile(BitReader& in) {
  const int x = in.bits(kCoordinateBits);
  return {x, in.bits(kCoordinateBits)};
}

void write_course(BitWriter& out, const Vehicle& vehicle) {
  out.bits(static_cast<unsigned>(vehicle.pose.from), 2);
  out.bits(static_cast<unsigned>(vehicle.pose.to), 2);
  out.bits(vehicle.pose.lane, 2);
  out.bits(vehicle.pose.to_lane, 2);
  out.flag(vehicle.beacon);
}

void read_course(BitReader& in, Vehicle& vehicle) {
  vehicle.pose.from = static_cast<Side>(in.bits(2));
  vehicle.pose.to = static_cast<Side>(in.bits(2));
  vehicle.pose.lane = in.bits(2);
  vehicle.pose.to_lane = in.bits(2);
  vehicle.beacon = in.flag();
}

void write_move(BitWriter& out, const Vehicle& before, const Vehicle& after) {
  int tiles = 0;
  while (tiles < kElsewhere && driven(before, tiles).pose.tile != after.pose.tile) ++tiles;
  out.number(tiles);
  if (tiles == kElsewhere) {
    out.signed_number(after.pose.tile.x - before.pose.tile.x);
    out.signed_number(after.pose.tile.y - before.pose.tile.y);
  }
  Vehicle expected = driven(before, tiles);
  expected.pose.tile = after.pose.tile;
  expected.pose.step = after.pose.step;
  out.flag(expected != after);
  if (expected != after) write_course(out, after);
  out.bits(after.pose.step, kStepBits);
}

Vehicle read_move(BitReader& in, const Vehicle& before) {
  const int tiles = std::min(in.number(), kElsewhere);
  Vehicle after = driven(before, tiles);
  if (tiles == kElsewhere) {
    after.pose.tile.x = before.pose.tile.x + in.signed_number();
    after.pose.tile.y = before.pose.tile.y + in.signed_number();
  }
  if (in.flag()) read_course(in, after);
  after.pose.step = in.bits(kStepBits);
  return after;
}

void write_newcomer(BitWriter& out, const Vehicle& vehicle) {
  out.bits(vehicle.id, 2 * kHalfIdBits);
  out.bits(static_cast<unsigned>(vehicle.kind), kKindBits);
  write_tile(out, vehicle.pose.tile);
  write_course(out, vehicle);
  out.bits(vehicle.pose.step, kStepBits);
}

Vehicle read_newcomer(BitReader& in) {
  Vehicle vehicle{.id = static_cast<std::uint32_t>(in.bits(kHalfIdBits)) << kHalfIdBits};
  vehicle.id |= static_cast<std::uint32_t>(in.bits(kHalfIdBits));
  // A kind from a later version is shown as a car.
  const int kind = in.bits(kKindBits);
  vehicle.kind = kind < kVehicleKinds ? static_cast<VehicleKind>(kind) : VehicleKind::Car;
  vehicle.pose.tile = read_tile(in);
  read_course(in, vehicle);
  vehicle.pose.step = in.bits(kStepBits);
  return vehicle;
}

void write_vehicles(BitWriter& out, const std::vector<Vehicle>& before,
                    const std::vector<Vehicle>& after) {
  std::vector<Vehicle> newcomers;
  auto next = after.begin();
  for (const Vehicle& old : before) {
    while (next != after.end() && next->id < old.id) newcomers.push_back(*next++);
    const bool stays = next != after.end() && next->id == old.id && next->kind == old.kind;
    const bool moves = stays && *next != old;
    out.flag(moves);
    moves ? write_move(out, old, *next) : out.flag(stays);
    if (stays) ++next;
  }
  newcomers.insert(newcomers.end(), next, after.end());
  out.number(static_cast<int>(newcomers.size()));
  for (const Vehicle& vehicle : newcomers) write_newcomer(out, vehicle);
}

std::vector<Vehicle> read_vehicles(BitReader& in, const std::vector<Vehicle>& before) {
  std::vector<Vehicle> after;
  for (const Vehicle& old : before) {
    if (in.flag()) {
      after.push_back(read_move(in, old));
    } else if (in.flag()) {
      after.push_back(old);
    }
  }
  for (int left = in.number(); left > 0; --left) after.push_back(read_newcomer(in));
  if (after.size() > kMaxVehiclesInView) throw Malformed("there are too many vehicles in view");
  std::ranges::sort(after, {}, &Vehicle::id);
  return after;
}

void write_lights(BitWriter& out, const std::vector<TrafficLight>& before,
                  const std::vector<TrafficLight>& after) {
  const bool same_tiles =
      std::ranges::equal(before, after, {}, &TrafficLight::tile, &TrafficLight::tile);
  out.flag(same_tiles);
  if (!same_tiles) out.number(static_cast<int>(after.size()));
  for (std::size_t index = 0; index < after.size(); ++index) {
    const bool changed = !same_tiles || after[index] != before[index];
    same_tiles ? out.flag(changed) : write_tile(out, after[index].tile);
    if (changed) out.bits(static_cast<unsigned>(after[index].aspect), 2);
  }
}

std::vector<TrafficLight> read_lights(BitReader& in, std::vector<TrafficLight> lights) {
  if (in.flag()) {
    for (TrafficLight& light : lights)
      if (in.flag()) light.aspect = static_cast<Aspect>(in.bits(2));
    return lights;
  }
  lights.clear();
  for (int left = in.number(); left > 0; --left)
    lights.push_back({read_tile(in), static_cast<Aspect>(in.bits(2))});
  return lights;
}

}  // namespace

std::string encode_street_life(const StreetLife* before, const StreetLife& after) {
  const StreetLife nothing;
  BitWriter out;
  out.flag(before == nullptr);
  write_vehicles(out, (before ? before : &nothing)->vehicles, after.vehicles);
  write_lights(out, (before ? before : &nothing)->lights, after.lights);
  return out.finish();
}

StreetLife decode_street_life(std::string_view bytes, const StreetLife& before, Size map) {
  const StreetLife nothing;
  BitReader in(bytes);
  const StreetLife& base = in.flag() ? nothing : before;
  StreetLife after{read_vehicles(in, base.vehicles), read_lights(in, base.lights)};
  if (!std::ranges::all_of(after.vehicles,
                           [map](const Vehicle& each) { return map.contains(each.pose.tile); }) ||
      !std::ranges::all_of(after.lights,
                           [map](const TrafficLight& each) { return map.contains(each.tile); }))
    throw Malformed("a vehicle or a light is off the map");
  return after;
}

std::string StreetLifeFeed::changes(const std::function<StreetLife()>& look) {
  // A quiet view is allowed as much as one with this many.
  constexpr std::size_t kFewVehicles = 500;
  debt_ -= std::min(debt_, std::max(sent_.vehicles.size(), kFewVehicles) * 19 / 10);
  if (debt_ > 0) return {};
  StreetLife now = look();
  if (now == sent_) return {};
  std::string bytes = encode_street_life(&sent_, now);
  sent_ = std::move(now);
  debt_ = bytes.size();
  return bytes;
}

}  // namespace borough::codec
