#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "client/desktop/art/course.hpp"
#include "client/desktop/view/scene.hpp"
#include "client/desktop/view/stage.hpp"
#include "core/city/street_life.hpp"
#include "core/world/streets.hpp"

namespace borough::view {

// The real vehicles and lights of rules that have lanes. Between reports, each vehicle glides
// along its lane to where it was last seen.
class StreetLifePainter {
 public:
  using Time = std::chrono::milliseconds;

  // The layer is of the map's size.
  void report(const StreetLife& life, const TileMap& map, const StreetLayer& streets, Time now);
  void draw(Stage& stage, const Scene& scene, Time now);
  bool is_gliding() const { return gliding_; }

  // As they were last drawn.
  std::optional<std::uint32_t> vehicle_near(Vec2 ground) const;
  std::optional<Vec2> place_of(std::uint32_t id) const;

 private:
  struct Leg {
    Pose pose{};
    StreetShape shape{};
  };
  struct Glide {
    Vehicle vehicle{};
    std::vector<Leg> legs{};  // Tiles, one after another.
    float from = 0, to = 0;   // In tiles along the legs.
    Vec2 slip{};              // What a change of lane or a jump has still to make up.
    Vec2 drawn{};
    Time since{};  // It came, or left.

    art::Course::Spot spot_at(float share, float behind = 0) const;
    void head_for(const Vehicle& next, float share, const TileMap& map, const StreetLayer& streets);
  };

  float share_at(Time now) const;
  static void draw_one(Stage& stage, const Scene& scene, Glide& glide, float share, float presence);

  std::vector<Glide> glides_;  // By id.
  std::vector<Glide> leaving_;
  std::vector<std::pair<TrafficLight, StreetShape>> lights_;
  Time reported_{}, between_reports_{100};
  bool gliding_ = false;
};

}  // namespace borough::view
