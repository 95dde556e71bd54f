#include "client/desktop/view/renderer.hpp"

#include <QImage>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "client/desktop/view/canvas_image.hpp"
#include "client/desktop/view/effects.hpp"
#include "client/desktop/view/markings.hpp"
#include "client/desktop/view/movers.hpp"
#include "client/desktop/view/pointing.hpp"
#include "client/desktop/view/sight.hpp"
#include "client/desktop/view/still_city.hpp"
#include "client/desktop/view/street_life.hpp"
#include "client/desktop/view/traffic.hpp"

namespace borough::view {
namespace {

// After a longer gap between frames, as when the window was hidden, things go on where they were.
constexpr Renderer::Time kLongestStep{250};

}  // namespace

struct Renderer::Parts {
  void update_see_through(Projection projection) {
    still.set_see_through(cursor ? buildings_hiding(*cursor, still.scene(), projection, gallery)
                                 : std::vector<TilePos>{},
                          gallery);
  }

  art::Gallery gallery;
  Canvas frame;
  Stage stage{frame, gallery};
  StillCity still;
  Traffic traffic;
  StreetLifePainter street_life;
  Movers movers;
  GhostPainter ghost;
  std::optional<TilePos> cursor, grid;
  std::vector<Highlight> highlights;
  std::optional<Time> last_painted;
  Sky sky;
  Time lived{};
  bool paused = false;
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {}
Renderer::~Renderer() = default;

void Renderer::set_map(const TileMap& map) {
  parts_->still.set_map(map, parts_->gallery);
  parts_->ghost.map_changed();
}

void Renderer::set_overlay(const OverlaySpec& spec, const Grid<std::uint8_t>& values,
                           bool roads_only) {
  parts_->still.set_tint(
      values.cells().empty() ? nullptr : std::make_shared<const Tint>(spec, values, roads_only));
}

void Renderer::clear_overlay() { parts_->still.set_tint(nullptr); }

void Renderer::set_time_of_day(std::optional<int> minute) {
  parts_->still.set_has_nights(minute.has_value(), parts_->gallery);
  parts_->sky = minute ? Sky::at(*minute) : Sky{};
}

void Renderer::set_movers(std::span<const Mover> movers, Time now) {
  parts_->movers.report(movers, now);
}

void Renderer::set_streets(const StreetLayer& streets) {
  if (streets.size() == parts_->still.map().size())
    parts_->still.set_streets(streets, parts_->gallery);
}

void Renderer::set_street_life(const StreetLife& life, Time now) {
  const StillCity& still = parts_->still;
  if (!still.streets().cells().empty())
    parts_->street_life.report(life, still.map(), still.streets(), now);
}

std::optional<std::uint32_t> Renderer::vehicle_near(QPointF ground) const {
  return parts_->street_life.vehicle_near(
      {static_cast<float>(ground.x()), static_cast<float>(ground.y())});
}

std::optional<QPointF> Renderer::place_of_vehicle(std::uint32_t id) const {
  const std::optional<Vec2> place = parts_->street_life.place_of(id);
  return place ? std::optional(QPointF(place->x, place->y)) : std::nullopt;
}

std::optional<TilePos> Renderer::building_at(const Camera& camera, QPointF screen) const {
  const QPointF in_window = screen * camera.pixel_ratio();
  const Vec2 pixel = camera.window().corner() +
                     Vec2{static_cast<float>(in_window.x()), static_cast<float>(in_window.y())};
  return view::building_at(pixel, parts_->still.scene(), camera.projection(), parts_->gallery);
}

void Renderer::set_ghost(Ghost ghost) { parts_->ghost.set(std::move(ghost)); }
void Renderer::set_cursor(std::optional<TilePos> tile) { parts_->cursor = tile; }
void Renderer::set_highlights(std::vector<Highlight> highlights) {
  parts_->highlights = std::move(highlights);
}
void Renderer::set_grid(std::optional<TilePos> around) { parts_->grid = around; }
void Renderer::set_paused(bool paused) { parts_->paused = paused; }

void Renderer::paint(QPainter& painter, const Camera& camera, Time now) {
  Parts& parts = *parts_;
  if (parts.last_painted && !parts.paused)
    parts.lived += std::clamp(now - *parts.last_painted, Time{}, kLongestStep);
  parts.last_painted = now;

  const Projection projection = camera.projection();
  const TileMap& map = parts.still.map();
  const Scene& scene = parts.still.scene();
  parts.update_see_through(projection);
  parts.frame.cover(camera.window());
  // The colours of an overlay must be those of its legend.
  parts.frame.sky = scene.tint && !scene.tint->only_roads ? Sky{} : parts.sky;
  parts.still.compose(parts.frame, projection);
  if (parts.grid) draw_tile_grid(parts.frame, projection, *parts.grid, map.size());
  for (const auto& [plot, colour] : parts.highlights)
    highlight_plot(parts.frame, projection, plot, colour);

  parts.stage.begin_frame(projection, std::chrono::duration<double>(parts.lived).count());
  if (parts.still.streets().cells().empty()) parts.traffic.draw(parts.stage, map, scene);
  parts.street_life.draw(parts.stage, scene, now);
  const std::vector<Vec3> dark = draw_effects(parts.stage, map, scene, parts.gallery);
  parts.movers.draw(parts.stage, scene, now);

  // Every pixel is opaque, and saying so makes this a plain copy.
  const QImage frame = image_of(parts.frame, QImage::Format_RGB32);
  painter.drawImage(QRectF({}, QSizeF(frame.size()) / camera.pixel_ratio()), frame);
  parts.ghost.paint(painter, camera, map, parts.gallery);
  if (parts.paused || parts.stage.phase(0.8F) < 0.65F) paint_power_signs(painter, camera, dark);
}

bool Renderer::wants_frame() const {
  return !parts_->paused || !is_sharp() || parts_->movers.are_gliding() ||
         parts_->street_life.is_gliding();
}

bool Renderer::is_sharp() const { return parts_->still.is_sharp() && !parts_->stage.is_behind(); }

void Renderer::finish(const Camera& camera) {
  parts_->update_see_through(camera.projection());
  parts_->still.finish(camera.window(), camera.projection());
  parts_->stage.forget_sprites();
}

}  // namespace borough::view
