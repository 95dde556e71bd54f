#pragma once

#include <QRgb>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/desktop/view/camera.hpp"
#include "core/city/command.hpp"
#include "core/city/description.hpp"
#include "core/city/reports.hpp"
#include "core/city/street_life.hpp"
#include "core/world/grid.hpp"
#include "core/world/streets.hpp"
#include "core/world/tile_map.hpp"

class QPainter;

namespace borough::view {

// From further out they would be specks.
inline constexpr double kLeastZoomForVehicles = 26;

// A planned build, shown before it is made.
struct Ghost {
  std::vector<TileEdit> edits{};
  std::vector<TilePos> covered{};
  bool refused = false;
};

struct Highlight {
  TileRect plot{};
  QRgb colour = 0;
};

// Draws a living city. What stands still is drawn on a thread of its own, so a frame never waits
// for it: until a part is ready, a scaled or older picture stands in.
class Renderer {
 public:
  // On any steady clock.
  using Time = std::chrono::milliseconds;

  Renderer();
  ~Renderer();

  // Call it whenever tiles have changed: it finds which, and redraws only what looks different.
  void set_map(const TileMap& map);
  // One that is for the roads only leaves the rest of the city its colours and its nights.
  void set_overlay(const OverlaySpec& spec, const Grid<std::uint8_t>& values,
                   bool roads_only = false);
  void clear_overlay();
  // In minutes since midnight. Without one it is always day.
  void set_time_of_day(std::optional<int> minute);
  // They glide from where they are to these places.
  void set_movers(std::span<const Mover> movers, Time now);
  // For rules with lanes, after set_map(). Real vehicles then take the place of those for show.
  void set_streets(const StreetLayer& streets);
  void set_street_life(const StreetLife& life, Time now);
  // As they were last painted. The points are on the ground.
  std::optional<std::uint32_t> vehicle_near(QPointF ground) const;
  std::optional<QPointF> place_of_vehicle(std::uint32_t id) const;
  // A tile of the nearest building that covers this point, even if it is see-through.
  std::optional<TilePos> building_at(const Camera& camera, QPointF screen) const;
  // An empty ghost shows nothing.
  void set_ghost(Ghost ghost);
  // Tall buildings that hide the ground near this tile turn see-through.
  void set_cursor(std::optional<TilePos> tile);
  void set_highlights(std::vector<Highlight> highlights);
  // Shows the edges of the tiles near this one.
  void set_grid(std::optional<TilePos> around);
  // While paused, cars, smoke and water stand still.
  void set_paused(bool paused);

  // Covers the camera's whole viewport.
  void paint(QPainter& painter, const Camera& camera, Time now);
  // Whether painting again would show something new, though nothing was set since.
  bool wants_frame() const;
  // Whether the last frame had no stand-in.
  bool is_sharp() const;
  // Waits until the next frame from this camera will have no stand-in.
  void finish(const Camera& camera);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace borough::view
