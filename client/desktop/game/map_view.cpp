#include "client/desktop/game/map_view.hpp"

#include <QPainter>
#include <QtMath>
#include <algorithm>
#include <utility>

#include "client/desktop/ui/text.hpp"
#include "client/desktop/ui/theme.hpp"
#include "core/world/catalogue.hpp"

namespace borough::desktop {

MapView::MapView(const client::Replica& city, Pilot& pilot, const Builder& builder,
                 const Preferences& preferences)
    : city_(city), pilot_(pilot), builder_(builder), preferences_(preferences) {
  setAccessibleName(tr("City map"));
  setAttribute(Qt::WA_OpaquePaintEvent);
  setFocusPolicy(Qt::StrongFocus);
  clock_.start();
  since_tick_.start();
  next_frame_.setSingleShot(true);
  next_frame_.setTimerType(Qt::PreciseTimer);
  connect(&next_frame_, &QTimer::timeout, this, &MapView::tick);
  connect(&pilot, &Pilot::moved, this, qOverload<>(&QWidget::update));
  connect(&builder, &Builder::preview_changed, this, [this] {
    ghost_stale_ = true;
    setAccessibleDescription(price_tag());
    update();
  });
  renderer_.set_movers(city.movers, now());
}

void MapView::show_changes(const client::Changes& changes) {
  map_stale_ = map_stale_ || changes.everything || !changes.tiles.empty();
  overlay_stale_ = overlay_stale_ || changes.everything || !changes.overlays.empty();
  streets_stale_ = streets_stale_ || changes.everything || !changes.overlays.empty();
  vehicles_stale_ = vehicles_stale_ || changes.everything || changes.street_life;
  if (changes.everything || changes.movers) renderer_.set_movers(city_.movers, now());
  if (!next_frame_.isActive()) update();
}

void MapView::set_overlay(std::optional<OverlaySpec> overlay) {
  overlay_ = std::move(overlay);
  overlay_stale_ = true;
  update();
}

void MapView::set_marked(std::optional<TilePos> tile) {
  marked_ = tile;
  update();
}

void MapView::set_followed(std::optional<std::uint32_t> vehicle, std::vector<TilePos> route) {
  followed_ = vehicle;
  route_ = std::move(route);
  update();
}

std::optional<std::uint32_t> MapView::vehicle_at(QPointF screen) const {
  // Roofs are what people aim at, and lie a little up the screen from the ground.
  const view::Camera& camera = pilot_.camera();
  return renderer_.vehicle_near(camera.to_ground(screen + QPointF(0, camera.zoom() * 0.03)));
}

void MapView::set_shows_vehicles(bool shown) {
  vehicles_stale_ = std::exchange(shows_vehicles_, shown) != shown || vehicles_stale_;
}

void MapView::set_frozen(bool frozen) {
  frozen_ = frozen;
  update();
}

void MapView::catch_up() {
  pilot_.fit_to(size(), devicePixelRatioF());
  if (std::exchange(map_stale_, false)) renderer_.set_map(city_.tiles);
  if (std::exchange(streets_stale_, false) && city_.streets() != nullptr)
    renderer_.set_streets(*city_.streets());
  if (std::exchange(vehicles_stale_, false))
    renderer_.set_street_life(shows_vehicles_ ? city_.street_life : StreetLife{}, now());
  if (std::exchange(ghost_stale_, false)) renderer_.set_ghost(builder_.ghost());
  if (std::exchange(overlay_stale_, false)) {
    if (!overlay_) {
      renderer_.clear_overlay();
    } else if (const auto* values = city_.overlay(overlay_->name)) {
      renderer_.set_overlay(*overlay_, *values);
    }
  }
  const bool see_through = preferences_.get(setting::kSeeThrough);
  renderer_.set_cursor(see_through ? builder_.cursor() : std::nullopt);
  renderer_.set_paused(frozen_ || city_.figure("speed") == 0);
}

void MapView::finish_drawing() {
  catch_up();
  renderer_.finish(pilot_.camera());
}

void MapView::resizeEvent(QResizeEvent* /*event*/) { pilot_.fit_to(size(), devicePixelRatioF()); }

void MapView::tick() {
  constexpr double kLongestStep = 0.25;
  pilot_.step(std::min(static_cast<double>(since_tick_.restart()) / 1000, kLongestStep));
  if (pilot_.is_moving() || renderer_.wants_frame() || map_stale_ || overlay_stale_ ||
      !pilot_.wants_steps()) {
    update();
  } else {
    schedule_frame();
  }
}

void MapView::schedule_frame() {
  int milliseconds = 200;
  if (pilot_.is_moving()) {
    milliseconds = 16;
  } else if (renderer_.wants_frame()) {
    milliseconds = 33;
  } else if (!pilot_.wants_steps()) {
    return;
  }
  if (next_frame_.isActive() && next_frame_.remainingTime() <= milliseconds) return;
  if (since_tick_.elapsed() > 2L * milliseconds + 100) since_tick_.restart();
  next_frame_.start(std::max(1, milliseconds - static_cast<int>(since_tick_.elapsed())));
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
  catch_up();
  QPainter painter(this);
  renderer_.paint(painter, pilot_.camera(), now());

  painter.setRenderHint(QPainter::Antialiasing);
  paint_route(painter);
  if (marked_) paint_outline(painter, *marked_, theme::kAccent);
  if (builder_.cursor() && !builder_.tool())
    paint_outline(painter, *builder_.cursor(), theme::kText);
  emit painted(&painter);
  if (builder_.preview()) paint_price_tag(painter);
  schedule_frame();
}

// Round the whole building, where the tile is part of one.
void MapView::paint_outline(QPainter& painter, TilePos tile, const QColor& colour) const {
  const TileTraits& what = traits(city_.tiles.at_or_dirt(tile).id);
  const TileRect tiles =
      what.side > 1 ? footprint(tile - what.from_centre(), what.side) : TileRect{tile, tile};
  painter.setPen(QPen(colour, 2));
  painter.setBrush(theme::with_alpha(colour, 40));
  painter.drawPolygon(pilot_.camera().outline(tiles));
}

void MapView::paint_route(QPainter& painter) const {
  const std::optional<QPointF> place =
      followed_ ? renderer_.place_of_vehicle(*followed_) : std::nullopt;
  if (!place) return;
  const view::Camera& camera = pilot_.camera();
  // The route is asked for only now and then, so it may begin behind the vehicle.
  const auto here = std::ranges::find(route_, TilePos{qFloor(place->x()), qFloor(place->y())});
  QPolygonF line{{camera.to_screen(*place)}};
  for (auto tile = here == route_.end() ? route_.begin() : here + 1; tile != route_.end(); ++tile)
    line << camera.to_screen({tile->x + 0.5, tile->y + 0.5});
  painter.setPen(
      QPen(theme::with_alpha(theme::kAccent, 200), 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(Qt::NoBrush);
  painter.drawPolyline(line);
  painter.drawEllipse(line.front(), camera.zoom() * 0.2, camera.zoom() * 0.12);
  painter.setBrush(theme::kAccent);
  painter.drawEllipse(line.back(), 4, 4);
}

QString MapView::price_tag() const {
  const auto& preview = builder_.preview();
  if (!preview) return {};
  if (preview->refusal) return as_sentence(preview->refusal->message);
  return tr("%1  %2").arg(to_qt(builder_.tool()->label), money_text(preview->effect.cost));
}

void MapView::paint_price_tag(QPainter& painter) const {
  const QString text = price_tag();
  painter.setFont(theme::font(13, QFont::DemiBold));
  QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 20, 28);
  // Below the footprint, where it hides neither the ghost nor what is under a finger.
  const int side =
      builder_.tool()->action == ToolAction::Building ? traits(builder_.tool()->building).side : 1;
  const TilePos cursor = *builder_.cursor();
  const QRectF ground = pilot_.camera()
                            .outline(side > 1 ? footprint(cursor, side) : TileRect{cursor, cursor})
                            .boundingRect();
  box.moveCenter({ground.center().x(), std::max(ground.bottom() + 20, ground.center().y() + 40)});
  box.moveTo(std::max(4.0, std::min(box.left(), width() - box.width() - 4)),
             std::max(4.0, std::min(box.top(), height() - box.height() - 4)));

  painter.setPen(Qt::NoPen);
  painter.setBrush(builder_.preview()->refusal ? QColor(0xb3, 0x26, 0x1e) : theme::kSurface);
  painter.drawRoundedRect(box, 8, 8);
  painter.setPen(Qt::white);
  painter.drawText(box, Qt::AlignCenter, text);
}

}  // namespace borough::desktop
