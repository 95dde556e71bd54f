#include "client/desktop/view/movers.hpp"

#include <algorithm>
#include <cmath>

#include "client/desktop/art/course.hpp"
#include "client/desktop/art/dice.hpp"

namespace borough::view {
namespace {

using art::kPi;
using art::Look;
using art::Subject;
using Footing = Stage::Footing;

// Longer than the gap between reports, so that one that comes late causes no halt.
constexpr Movers::Time kGlideTime{160};
constexpr float kLongestGlide = 20;  // In tiles.
constexpr std::size_t kTrailPoints = 48;
constexpr float kTrailSpacing = 0.1F;
constexpr float kExplosionSeconds = 0.7F;

// Aircraft stray a few tiles off the map, and nothing goes further.
Vec2 place_of(const Mover& mover) {
  static constexpr int kFurthest = 2 * kMaxMapSide * kMoverUnitsPerTile;
  const auto bounded = [](int units) { return std::clamp(units, -kFurthest, kFurthest); };
  return vec_at(bounded(mover.x), bounded(mover.y)) * (1.F / kMoverUnitsPerTile);
}
float angle_of(const Mover& mover) { return static_cast<float>((mover.heading & 7) - 2) * kPi / 4; }

int frame_at(const Stage& stage, float rate) { return floor_of(stage.phase(rate) * art::kFrames); }

// The point so far back along a trail, or its end.
Vec2 back_along(Vec2 head, const std::deque<Vec2>& trail, float distance) {
  for (const Vec2 point : trail) {
    const float step = length(point - head);
    if (step > distance) return between(head, point, distance / step);
    distance -= step;
    head = point;
  }
  return head;
}

void draw_train(Stage& stage, const Scene& scene, Vec2 head, Vec2 heading,
                const std::deque<Vec2>& trail) {
  constexpr int kCars = 4;
  constexpr float kCarLength = 0.74F;
  for (int car = 0; car < kCars; ++car) {
    const Vec2 front = back_along(head, trail, static_cast<float>(car) * kCarLength);
    const Vec2 back = back_along(head, trail, static_cast<float>(car + 1) * kCarLength);
    const bool strung_out = length(front - back) > kCarLength / 2;
    if (!strung_out && car > 0) return;
    const Vec2 middle = between(front, back, 0.5F);
    const TilePos tile{floor_of(middle.x), floor_of(middle.y)};
    const Look track = scene.size().contains(tile) ? scene.look_at(tile) : Look{};
    stage.put(Look::of(car == 0 ? Subject::Engine : Subject::Carriage),
              lifted(middle, surface_height(track, middle - middle_of(tile.x, tile.y)) + 0.03F),
              strung_out ? front - back : heading, Footing::Grounded);
  }
}

void draw_ship(Stage& stage, Vec2 place, Vec2 heading, const std::deque<Vec2>& trail) {
  for (int ripple = 0; ripple < 10; ++ripple) {
    const float age = static_cast<float>(ripple) / 10;
    const Vec2 at = back_along(place, trail, 0.5F + age * 2.4F);
    stage.patch(lifted(at, 0.002F), 0.26F + age * 0.3F, 0.5F, 0xffffff, 0.26F * (1 - age));
  }
  stage.put(Look::of(Subject::Ship), lifted(place, 0.004F), heading, Footing::Grounded);
}

void draw_aircraft(Stage& stage, Look look, Vec3 at, Vec2 heading) {
  stage.patch(lifted(ground_of(at), 0.03F), 0.4F, 0.5F, 0x101828, 0.25F);
  stage.put(look, at, heading, Footing::Shadowless);
}

void draw_tornado(Stage& stage, Vec2 place) {
  constexpr int kRings = 34;
  stage.patch(lifted(place, 0.25F), 1, 0.5F, 0x7a6a58, 0.55F);
  for (int ring = 0; ring < kRings; ++ring) {
    const float up = static_cast<float>(ring) / kRings;
    const Vec2 sway = art::direction_at(2 * kPi * stage.phase(0.45F) + up * 5) * (0.34F * up);
    const Vec3 at = lifted(place + sway, 0.1F + up * 4.4F);
    const float radius = 0.16F + up * 0.4F + up * up * up * 0.95F;
    const Vec3 whirl = lifted(art::direction_at(2 * kPi * stage.phase(2.2F) + up * 23), 0);
    stage.patch(at, radius, 0.5F, art::mix(0x4c4a50, 0x7c8290, up), 0.75F);
    stage.patch(at + whirl * (radius * 0.45F), radius * 0.55F, 0.35F, 0xc4c8d0, 0.45F);
    if (ring % 2 == 0) stage.puff(at - whirl * (radius + 0.45F), 0.05F, 0x3a2e26, 1);
  }
}

void draw_explosion(Stage& stage, Vec2 place, float age) {
  stage.glowing_patch(lifted(place, 0.05F), 0.5F + age * 2.2F, 0.5F, 0xffe9a0, 0.6F * (1 - age));
  for (int ball = 0; ball < 16; ++ball) {
    const std::uint32_t bits = art::scatter(ball);
    const float out = 1 - static_cast<float>(ball) / 16;
    const Vec2 away = art::direction_at(art::share_of(bits) * 2 * kPi) * out;
    const Vec3 flight = lifted(away, 0.4F + art::share_of(bits >> 16) * 1.3F) * std::sqrt(age);
    const Rgb fire = art::mix(0xfff2a0, 0xf2541c, out + age * 0.4F);
    stage.glow(lifted(place, 0.2F) + flight, 0.3F + age * 0.35F,
               art::mix(fire, 0x3a3436, age * 1.5F + out - 1.2F), std::min(1.F, 2.6F - 2.3F * age));
  }
}

}  // namespace

float Movers::Glide::share_at(Time now) const {
  return std::clamp(std::chrono::duration<float>(now - begun) / kGlideTime, 0.F, 1.F);
}

void Movers::Glide::head_for(const Mover& next, Time now) {
  from = place_at(now);
  from_angle = angle_at(now);
  to = place_of(next);
  to_angle = from_angle + std::remainder(angle_of(next) - from_angle, 2 * kPi);
  mover = next;
  begun = now;
}

void Movers::report(std::span<const Mover> movers, Time now) {
  std::vector<Glide> glides;
  for (const Mover& mover : movers) {
    const Vec2 place = place_of(mover);
    const auto known = std::ranges::find_if(glides_, [&](const Glide& glide) {
      return glide.mover.id == mover.id && glide.mover.kind == mover.kind &&
             length(glide.to - place) < kLongestGlide;
    });
    if (known == glides_.end()) {
      glides.push_back({mover, place, place, angle_of(mover), angle_of(mover), now, now});
      continue;
    }
    glides.push_back(*known);
    if (known->mover != mover) glides.back().head_for(mover, now);
  }
  glides_ = std::move(glides);
}

void Movers::draw(Stage& stage, const Scene& scene, Time now) {
  gliding_ = false;
  for (Glide& glide : glides_) {
    const Vec2 place = glide.place_at(now);
    if (glide.trail.empty() || length(glide.trail.front() - place) > kTrailSpacing)
      glide.trail.push_front(place);
    if (glide.trail.size() > kTrailPoints) glide.trail.pop_back();
    gliding_ = gliding_ || glide.share_at(now) < 1;
    draw_one(stage, scene, glide, now);
  }
}

void Movers::draw_one(Stage& stage, const Scene& scene, const Glide& glide, Time now) {
  const Vec2 place = glide.place_at(now);
  const Vec2 heading = art::direction_at(glide.angle_at(now));
  const float age = std::max(std::chrono::duration<float>(now - glide.born).count(), 0.F);
  const float climb = std::min(0.1F + age / 1.5F, 1.F);
  switch (glide.mover.kind) {
    case MoverKind::Train: draw_train(stage, scene, place, heading, glide.trail); break;
    case MoverKind::Ship: draw_ship(stage, place, heading, glide.trail); break;
    case MoverKind::Plane:
      draw_aircraft(stage, Look::of(Subject::Plane), lifted(place, 7 * climb), heading);
      break;
    case MoverKind::Helicopter:
      draw_aircraft(stage, Look::of(Subject::Helicopter, frame_at(stage, 3)),
                    lifted(place, 5.5F * climb), heading);
      break;
    case MoverKind::Tornado: draw_tornado(stage, place); break;
    case MoverKind::Monster:
      stage.patch(lifted(place, 0.04F), 1.1F, 0.5F, 0x101828, 0.35F);
      stage.put(Look::of(Subject::Monster, frame_at(stage, 1.1F)), lifted(place, 0.02F), heading,
                Footing::Shadowless);
      break;
    case MoverKind::Explosion:
      draw_explosion(stage, place, std::min(age / kExplosionSeconds, 1.F));
      break;
  }
}

}  // namespace borough::view
