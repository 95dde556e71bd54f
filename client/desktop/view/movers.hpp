#pragma once

#include <chrono>
#include <deque>
#include <span>
#include <vector>

#include "client/desktop/view/scene.hpp"
#include "client/desktop/view/stage.hpp"
#include "core/city/reports.hpp"

namespace borough::view {

// Trains, ships, aircraft and disasters, which glide between the places that are reported.
class Movers {
 public:
  using Time = std::chrono::milliseconds;

  void report(std::span<const Mover> movers, Time now);
  void draw(Stage& stage, const Scene& scene, Time now);
  bool are_gliding() const { return gliding_; }

 private:
  struct Glide {
    Mover mover{};
    Vec2 from{}, to{};
    float from_angle = 0, to_angle = 0;
    Time begun{}, born{};
    std::deque<Vec2> trail{};  // Where it has been, the latest first.

    float share_at(Time now) const;
    Vec2 place_at(Time now) const { return between(from, to, share_at(now)); }
    float angle_at(Time now) const { return art::between(from_angle, to_angle, share_at(now)); }
    void head_for(const Mover& next, Time now);
  };

  static void draw_one(Stage& stage, const Scene& scene, const Glide& glide, Time now);

  std::vector<Glide> glides_;
  bool gliding_ = false;
};

}  // namespace borough::view
