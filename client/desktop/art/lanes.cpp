#include "client/desktop/art/lanes.hpp"

#include <algorithm>
#include <bit>

#include "core/world/lay_bys.hpp"

namespace borough::art {
namespace {

// The radices of a piece's number.
constexpr int kArmKinds = 6, kControls = 5, kSideSets = 16, kHalts = 3, kLamps = 3;

float offset_in(RoadClass road, int lane, VehicleKind kind) {
  if (kind == VehicleKind::Train) return 0.075F;
  if (kind == VehicleKind::Walker || lane == kAtKerb) return half_width_of(road) + 0.05F;
  return across_lanes(road, static_cast<float>(std::min(lane, spec_of(road).lanes - 1)) + 0.5F);
}

// From one stop line to the start of the lane beyond.
Course::Spot spot_in_box(Vec2 from, Vec2 in, Vec2 to, Vec2 out, float share) {
  const bool turns_back = dot(in, out) < -0.5F;
  const bool is_straight = dot(in, out) > 0.5F;
  const auto handle = [&](Vec2 along) {
    return turns_back
               ? 0.35F
               : std::max(std::abs(dot(to - from, along)), 0.02F) * (is_straight ? 1 / 3.F : 0.62F);
  };
  const Vec2 leave = from + in * handle(in);
  const Vec2 arrive = to - out * handle(out);
  const Vec2 middle = between(leave, arrive, share);
  const Vec2 behind = between(between(from, leave, share), middle, share);
  const Vec2 ahead = between(middle, between(arrive, to, share), share);
  return {between(behind, ahead, share), unit(ahead - behind)};
}

// V11: it moves over into the gap of the median, and turns only once it is out of the bay.
Course::Spot spot_through_bay(Course::Spot in_lane, float offset, float line, Course::Spot beyond,
                              float share) {
  constexpr float kEndOfBay = 0.41F;
  constexpr float kSwerve = 0.13F;
  const Vec2 in = in_lane.heading;
  if (share > kEndOfBay)
    return spot_in_box(in * (kEndOfBay - 0.5F), in, beyond.point, beyond.heading,
                       (share - kEndOfBay) / (1 - line - kEndOfBay));
  const float over = std::clamp((share - line + 0.04F) / kSwerve, 0.F, 1.F);
  return {in_lane.point - right_of(in) * (offset * over * over * (3 - 2 * over)),
          unit(in - right_of(in) * (1.6F * over * (1 - over)))};
}

// They keep to the pavement, and cross a junction by its stripes and never by its middle.
Course::Spot spot_on_foot(const StreetShape& shape, const Pose& pose, float first, float last,
                          float share) {
  const Vec2 in = outward(opposite(pose.from));
  const Vec2 out = outward(pose.to);
  const float stripes = std::max({reach_of(shape) - 0.03F, first, last});
  const Vec2 kerb = in * -reach_of(shape) + right_of(in) * stripes;
  const Vec2 beyond = out * reach_of(shape) + right_of(out) * stripes;
  const Vec2 corner =
      dot(in, out) == 0 ? (right_of(in) + right_of(out)) * stripes : between(kerb, beyond, 0.5F);
  // They wait a quarter of the way through a tile, however wide its road is.
  const std::array path{in * -0.5F + right_of(in) * first, kerb, corner, beyond,
                        out * 0.5F + right_of(out) * last};
  const int leg = std::clamp(static_cast<int>(share * 4), 0, 3);
  return {between(path[leg], path[leg + 1], share * 4 - static_cast<float>(leg)),
          leg < 2 ? in : out};
}

}  // namespace

Look StreetPiece::look() const {
  int number = wire_ends ? 1 + *wire_ends : 0;
  number = number * kLamps + lamp;
  number = number * kHalts + static_cast<int>(halt);
  number = number * kSideSets + shape.main_road;
  number = number * kControls + static_cast<int>(shape.control);
  for (const Side side : kSides)
    number =
        number * kArmKinds + (has(shape.ways, side) ? 1 + static_cast<int>(shape.arm(side)) : 0);
  return Look::of(Subject::Street, number >> 16, number >> 8, number);
}

StreetPiece StreetPiece::of(Look look) {
  int number = look.form << 16 | look.detail << 8 | look.variant;
  const auto take = [&number](int radix) {
    const int digit = number % radix;
    number /= radix;
    return digit;
  };
  StreetPiece piece;
  piece.shape.widest = RoadClass::Dirt;
  for (const Side side : {Side::West, Side::South, Side::East, Side::North}) {
    const int arm = take(kArmKinds);
    if (arm == 0) continue;
    const auto road = static_cast<RoadClass>(arm - 1);
    piece.shape.ways |= bit_of(side);
    piece.shape.arms[static_cast<std::size_t>(side)] = road;
    if (spec_of(road).rank > spec_of(piece.shape.widest).rank) piece.shape.widest = road;
  }
  piece.shape.control = static_cast<Control>(take(kControls));
  piece.shape.main_road = take(kSideSets);
  piece.halt = static_cast<BusHalt>(take(kHalts));
  piece.lamp = take(kLamps);
  if (number > 0) piece.wire_ends = number - 1;
  return piece;
}

Look Barrier::look() const {
  StreetPiece piece;
  piece.shape.main_road = static_cast<Sides>(2 * static_cast<int>(road) + (lowered ? 1 : 0));
  return piece.look();
}

std::optional<Barrier> Barrier::of(Look look) {
  const StreetShape shape = StreetPiece::of(look).shape;
  if (shape.ways != 0) return std::nullopt;
  return Barrier{static_cast<RoadClass>(shape.main_road / 2), shape.main_road % 2 != 0};
}

Look look_of(const TileMap& map, const StreetLayer& streets, TilePos pos) {
  const Look plain = look_of(map, pos);
  const TileTraits& tile = traits(map.at(pos).id);
  if (streets.size() != map.size() || tile.road == 0) return plain;
  StreetPiece piece{shape_at(Network::Road, map, streets, pos), street_at(streets, pos).halt};
  if (plain.subject == Subject::RoadBridge)
    return Look::of(plain.subject, plain.form, plain.detail,
                    1 + static_cast<int>(street_at(streets, pos).road), plain.turns);
  if (tile.over_water) return plain;
  if (plain.subject == Subject::Wires) piece.wire_ends = plain.form >> 4;
  if ((pos.x + pos.y) % 2 == 0) piece.lamp = 1 + (pos.x + pos.y) / 2 % 2;
  return piece.shape.ways == 0 ? plain : piece.look();
}

Course::Spot spot_in_lane(const StreetShape& shape, const Pose& pose, VehicleKind kind,
                          float share) {
  const Vec2 in = outward(opposite(pose.from));
  const Vec2 out = outward(pose.to);
  const float first = offset_in(shape.arm(pose.from), pose.lane, kind);
  const float last =
      has(shape.ways, pose.to) ? offset_in(shape.arm(pose.to), pose.to_lane, kind) : first;
  const auto coming = [&](float at) { return in * (at - 0.5F) + right_of(in) * first; };
  const auto going = [&](float at) { return out * (at - 0.5F) + right_of(out) * last; };
  const bool follows_course =
      pose.from != pose.to && (!shape.is_node || kind == VehicleKind::Train);
  if (follows_course && share >= 0) return Course(pose.from, pose.to).at(share, first);
  if (kind == VehicleKind::Walker) return spot_on_foot(shape, pose, first, last, share);

  const float line = 0.5F - reach_of(shape);
  if (share >= 1 - line) return {going(share), out};
  if (pose.to == turned(pose.from, 1) && has_turning_bay(shape, pose.from, pose.lane))
    return spot_through_bay({coming(share), in}, first, line, {going(1 - line), out}, share);
  if (share <= line) return {coming(share), in};
  return spot_in_box(coming(line), in, going(1 - line), out, (share - line) / (1 - 2 * line));
}

}  // namespace borough::art
