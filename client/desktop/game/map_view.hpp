#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>
#include <optional>
#include <utility>
#include <vector>

#include "client/desktop/game/builder.hpp"
#include "client/desktop/game/followed.hpp"
#include "client/desktop/game/pilot.hpp"
#include "client/desktop/ui/preferences.hpp"
#include "client/desktop/view/renderer.hpp"

namespace borough::desktop {

// The picture of the city. Only a painted frame asks for the next, so a view that is hidden, or
// in which nothing moves, costs nothing.
class MapView : public QWidget {
  Q_OBJECT

 public:
  MapView(const client::Replica& city, Pilot& pilot, const Builder& builder,
          const Preferences& preferences);

  void show_changes(const client::Changes& changes);
  void set_overlay(std::optional<OverlaySpec> overlay, bool roads_only);
  void set_marked(std::optional<TilePos> tile);
  // Marks it, and draws the way that it will go.
  void set_followed(Followed followed);
  // The middle of the building or zone that shows at this point.
  std::optional<TilePos> building_at(QPointF screen);
  std::optional<std::uint32_t> vehicle_at(QPointF screen) const;
  // While they are not streamed, the last ones seen would stand about.
  void set_shows_vehicles(bool shown);
  // Stands still, as while the connection is down.
  void set_frozen(bool frozen);
  // Waits until the next frame will be drawn in full detail.
  void finish_drawing();

  // What is written beside the cursor: the price, or why the tool cannot be used.
  QString price_tag() const;

 signals:
  // To draw over the city.
  void painted(QPainter* painter);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  view::Renderer::Time now() const { return view::Renderer::Time(clock_.elapsed()); }
  void tick();
  void catch_up();
  void catch_up_with_map();
  void schedule_frame();
  TileRect plot_at(TilePos tile) const;
  bool is_built_on(TilePos tile) const;
  std::vector<std::pair<TilePos, QColor>> pointed_out() const;
  void paint_outline(QPainter& painter, TilePos tile, const QColor& colour) const;
  std::optional<int> time_to_show() const;
  void paint_followed(QPainter& painter);
  void paint_route(QPainter& painter, QPointF place) const;
  void paint_price_tag(QPainter& painter) const;

  const client::Replica& city_;
  Pilot& pilot_;
  const Builder& builder_;
  const Preferences& preferences_;
  view::Renderer renderer_;
  std::optional<OverlaySpec> overlay_;
  std::optional<TilePos> marked_;
  Followed followed_;
  bool roads_only_ = false, frozen_ = false, shows_vehicles_ = false;
  bool streets_stale_ = true, vehicles_stale_ = false;
  bool map_stale_ = true, overlay_stale_ = false, ghost_stale_ = false;
  QElapsedTimer clock_, since_tick_;
  QTimer next_frame_;
};

}  // namespace borough::desktop
