#include "client/desktop/game/map_view.hpp"

#include <QPainter>
#include <QPainterPath>
#include <QtMath>
#include <algorithm>
#include <utility>

#include "client/desktop/ui/text.hpp"
#include "client/desktop/ui/theme.hpp"
#include "core/world/catalogue.hpp"

namespace borough::desktop {
namespace {

void paint_pin(QPainter& painter, QPointF tip) {
  const QPointF head = tip - QPointF(0, 22);
  QPainterPath pin(tip);
  pin.arcTo(QRectF(head - QPointF(11, 11), QSizeF(22, 22)), -30, 240);
  pin.closeSubpath();
  painter.setPen(QPen(theme::kWindow, 1.5));
  painter.setBrush(theme::kAccent);
  painter.drawPath(pin);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kWindow);
  painter.drawEllipse(head - QPointF(0, 3), 3, 3);
  painter.drawChord(QRectF(head + QPointF(-5.5, 1), QSizeF(11, 10)), 0, 180 * 16);
}

}  // namespace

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
  connect(&preferences, &Preferences::changed, this, qOverload<>(&QWidget::update));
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

void MapView::set_overlay(std::optional<OverlaySpec> overlay, bool roads_only) {
  if (overlay == overlay_ && roads_only == roads_only_) return;
  roads_only_ = roads_only;
  overlay_ = std::move(overlay);
  overlay_stale_ = true;
  update();
}

void MapView::set_marked(std::optional<TilePos> tile) {
  marked_ = tile;
  update();
}

void MapView::set_followed(Followed followed) {
  followed_ = std::move(followed);
  update();
}

std::optional<TilePos> MapView::building_at(QPointF screen) {
  catch_up_with_map();
  const view::Camera& camera = pilot_.camera();
  const std::optional<TilePos> standing = renderer_.building_at(camera, screen);
  const TilePos tile = standing.value_or(camera.tile_at(screen));
  const TilePos centre = tile - traits(city_.tiles.at_or_dirt(tile).id).from_centre();
  return city_.tiles.at_or_dirt(centre).has(kCentre) ? centre : standing;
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

void MapView::catch_up_with_map() {
  if (std::exchange(map_stale_, false)) renderer_.set_map(city_.tiles);
}

void MapView::catch_up() {
  pilot_.fit_to(size(), devicePixelRatioF());
  catch_up_with_map();
  if (std::exchange(streets_stale_, false) && city_.streets() != nullptr)
    renderer_.set_streets(*city_.streets());
  if (std::exchange(vehicles_stale_, false))
    renderer_.set_street_life(shows_vehicles_ ? city_.street_life : StreetLife{}, now());
  if (std::exchange(ghost_stale_, false)) renderer_.set_ghost(builder_.ghost());
  if (std::exchange(overlay_stale_, false)) {
    if (!overlay_) {
      renderer_.clear_overlay();
    } else if (const auto* values = city_.overlay(overlay_->name)) {
      renderer_.set_overlay(*overlay_, *values, roads_only_);
    }
  }
  std::optional<TilePos> watched = builder_.aim() == Aim::Ground ? builder_.cursor() : std::nullopt;
  if (followed_.vehicle && followed_.worker) watched = followed_.worker;
  renderer_.set_cursor(preferences_.get(setting::kSeeThrough) ? watched : std::nullopt);
  renderer_.set_grid(builder_.tool() ? builder_.cursor() : std::nullopt);
  std::vector<view::Highlight> highlights;
  for (const auto& [tile, colour] : pointed_out())
    if (is_built_on(tile)) highlights.push_back({plot_at(tile), colour.rgb()});
  renderer_.set_highlights(std::move(highlights));
  renderer_.set_paused(frozen_ || city_.figure("speed") == 0);
  renderer_.set_time_of_day(time_to_show());
}

std::optional<int> MapView::time_to_show() const {
  // Any faster, and days would flicker by.
  constexpr int kFastestWithNights = 4;
  constexpr int kNoon = kMinutesPerDay / 2;
  if (!index_by_name(city_.rules.figures, kTimeOfDayFigure) ||
      preferences_.get(setting::kAlwaysDay))
    return std::nullopt;
  return city_.figure("speed") > kFastestWithNights
             ? kNoon
             : static_cast<int>(city_.figure(kTimeOfDayFigure));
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
  paint_followed(painter);
  for (const auto& [tile, colour] : pointed_out())
    if (!is_built_on(tile)) paint_outline(painter, tile, colour);
  emit painted(&painter);
  if (builder_.preview()) paint_price_tag(painter);
  schedule_frame();
}

// The whole building, where the tile is part of one.
TileRect MapView::plot_at(TilePos tile) const {
  const TileTraits& what = traits(city_.tiles.at_or_dirt(tile).id);
  return what.side > 1 ? footprint(tile - what.from_centre(), what.side) : TileRect{tile, tile};
}

bool MapView::is_built_on(TilePos tile) const {
  const TileKind kind = traits(city_.tiles.at_or_dirt(tile).id).kind;
  return kind == TileKind::Building || kind == TileKind::House;
}

// What is being inspected, and what a click would inspect or bring down.
std::vector<std::pair<TilePos, QColor>> MapView::pointed_out() const {
  std::vector<std::pair<TilePos, QColor>> tiles;
  if (marked_) tiles.emplace_back(*marked_, theme::kAccent);
  const std::optional<TilePos> cursor = builder_.cursor();
  if (!cursor || cursor == marked_) return tiles;
  if (!builder_.tool())
    tiles.emplace_back(*cursor, theme::kText);
  else if (builder_.aim() == Aim::Sight && builder_.preview() && is_built_on(*cursor))
    tiles.emplace_back(*cursor, theme::kBad);
  return tiles;
}

void MapView::paint_outline(QPainter& painter, TilePos tile, const QColor& colour) const {
  painter.setPen(QPen(colour, 2));
  painter.setBrush(theme::with_alpha(colour, 40));
  painter.drawPolygon(pilot_.camera().outline(plot_at(tile)));
}

void MapView::paint_followed(QPainter& painter) {
  const auto& [vehicle, route, worker] = followed_;
  std::optional<QPointF> place = vehicle ? renderer_.place_of_vehicle(*vehicle) : std::nullopt;
  if (place) paint_route(painter, *place);
  if (!worker || !city_.tiles.contains(*worker)) return;
  if (!vehicle) paint_outline(painter, *worker, theme::kAccent);
  if (!place) place = QPointF(worker->x + 0.5, worker->y + 0.5);
  pilot_.chase(*place);
  paint_pin(painter, pilot_.camera().to_screen(*place, 0.16));
}

void MapView::paint_route(QPainter& painter, QPointF place) const {
  const view::Camera& camera = pilot_.camera();
  const std::vector<TilePos>& route = followed_.route;
  // The route is asked for only now and then, so it may begin behind the vehicle.
  const auto here = std::ranges::find(route, TilePos{qFloor(place.x()), qFloor(place.y())});
  QPolygonF line{{camera.to_screen(place)}};
  for (auto tile = here == route.end() ? route.begin() : here + 1; tile != route.end(); ++tile)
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
  const ToolSpec& tool = *builder_.tool();
  const auto buildings = std::ranges::count(preview->effect.tiles, tool.building,
                                            [](const TileEdit& edit) { return edit.after.id; });
  QString what = to_qt(tool.label);
  if (tool.action == ToolAction::Building && buildings > 1)
    what = tr("%1 × %2").arg(what, count_text(buildings));
  return tr("%1  %2").arg(what, price_text(preview->effect.cost));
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
