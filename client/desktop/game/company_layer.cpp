#include "client/desktop/game/company_layer.hpp"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "client/desktop/ui/text.hpp"
#include "client/desktop/ui/theme.hpp"

namespace borough::desktop {
namespace {

constexpr int kCursorMilliseconds = 100, kRippleMilliseconds = 33, kPingMilliseconds = 4000;
constexpr std::size_t kMostPings = 20, kMostGhostTiles = 600;

void paint_name_tag(QPainter& painter, QPointF corner, const QString& text, const QColor& colour) {
  painter.setFont(theme::font(12, QFont::DemiBold));
  const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, 220);
  const QRectF box(corner, QSizeF(painter.fontMetrics().horizontalAdvance(shown) + 14, 21));
  painter.setPen(QPen(theme::kWindow, 1));
  painter.setBrush(colour);
  painter.drawRoundedRect(box, 6, 6);
  painter.drawText(box, Qt::AlignCenter, shown);
}

}  // namespace

QColor colour_of(client::PlayerId player) {
  constexpr std::array<QRgb, 8> kColours{0x6fb4ff, 0xff9ecb, 0xffb066, 0x6fe0d2,
                                         0xc7a6ff, 0xf2e266, 0xff8d80, 0xb5e86e};
  return kColours[player % kColours.size()];
}

CompanyLayer::CompanyLayer(Connection& connection, MapView& map, Pilot& pilot,
                           const Builder& builder)
    : session_(connection.session()),
      city_(*session_.city()),
      map_(map),
      pilot_(pilot),
      builder_(builder) {
  connect(&connection, &Connection::company_changed, this, &CompanyLayer::show_changes);
  connect(&map, &MapView::painted, this, [this](QPainter* painter) { paint(*painter); });
  connect(&pilot, &Pilot::taken_over, this, [this] { follow(std::nullopt); });

  next_cursor_.setSingleShot(true);
  connect(&next_cursor_, &QTimer::timeout, this, &CompanyLayer::send_cursor);
  const auto send_soon = [this] {
    if (!next_cursor_.isActive()) next_cursor_.start(kCursorMilliseconds);
  };
  connect(&builder, &Builder::preview_changed, this, send_soon);
  connect(&pilot, &Pilot::moved, this, send_soon);
  connect(&connection, &Connection::company_changed, this, send_soon);
  send_soon();

  connect(&next_ripple_, &QTimer::timeout, this, [this] {
    std::erase_if(pings_, [](const Ping& ping) { return ping.age.hasExpired(kPingMilliseconds); });
    if (pings_.empty()) next_ripple_.stop();
    map_.update();
  });
}

void CompanyLayer::follow(std::optional<client::PlayerId> player) {
  if (std::exchange(followed_, player) == player) return;
  followed_zoom_ = 0;
  keep_up();
  emit followed_changed();
}

void CompanyLayer::keep_up() {
  const auto& cursors = session_.company().cursors;
  const auto cursor = followed_ ? cursors.find(*followed_) : cursors.end();
  if (cursor == cursors.end() || !cursor->second.looking_at) return;
  pilot_.accompany(*cursor->second.looking_at);
  if (cursor->second.zoom == 0) return;
  // Only when theirs changes, so that the follower may still zoom in on something.
  const double zoom =
      std::clamp<double>(cursor->second.zoom, view::Camera::kMinZoom, view::Camera::kMaxZoom);
  if (std::exchange(followed_zoom_, zoom) != zoom)
    pilot_.pinch(QRectF(map_.rect()).center(), zoom / pilot_.camera().zoom());
}

void CompanyLayer::send_cursor() {
  const QPointF middle = pilot_.camera().centre();
  client::Cursor cursor{
      .looking_at = TilePos{static_cast<int>(middle.x()), static_cast<int>(middle.y())},
      .zoom = qRound(pilot_.camera().zoom())};
  if (builder_.cursor() && city_.tiles.contains(*builder_.cursor())) cursor.at = builder_.cursor();
  if (cursor.at && builder_.tool()) {
    cursor.tool = builder_.tool()->name;
    cursor.from = builder_.command().from;
  }
  // Nobody would see it in an empty room, or from one of a crowd.
  const client::Company& company = session_.company();
  if (company.present.total > 1 && company.find(session_.server().player) != nullptr &&
      std::exchange(sent_, cursor) != cursor)
    session_.point(cursor);
}

void CompanyLayer::show_changes(const client::CompanyChanges& changes) {
  if (changes.everything) sent_ = {};
  if (changes.present) ghosts_.clear();
  if (changes.proposals) proposed_.clear();
  for (const client::PlayerId player : changes.cursors) ghosts_.erase(player);
  for (const client::Post& post : changes.posts) {
    if (post.kind != client::PostKind::Ping || pings_.size() >= kMostPings) continue;
    pings_.emplace_back(Ping{post}).age.start();
    next_ripple_.start(kRippleMilliseconds);
  }
  if (followed_ && session_.company().find(*followed_) == nullptr) follow(std::nullopt);
  if (followed_ && std::ranges::count(changes.cursors, *followed_) > 0) keep_up();
  map_.update();
}

std::vector<TileRect> CompanyLayer::ghost_of(const BuildCommand& build) const {
  const std::vector<TilePos> covered = plan(city_.tiles, city_.rules.tools, {}, build).covered;
  if (covered.size() > kMostGhostTiles)
    return {TileRect::spanning(build.from, build.to).clipped_to(city_.tiles.size())};
  std::vector<TileRect> ghost(covered.size());
  std::ranges::transform(covered, ghost.begin(), [](TilePos tile) { return TileRect{tile, tile}; });
  return ghost;
}

QPointF CompanyLayer::middle_of(TilePos tile) const {
  const Size size = city_.tiles.size();
  return pilot_.camera().to_screen(
      {std::clamp(tile.x, 0, size.width - 1) + 0.5, std::clamp(tile.y, 0, size.height - 1) + 0.5});
}

void CompanyLayer::paint(QPainter& painter) {
  const client::Company& company = session_.company();
  for (const client::Proposal& proposal : company.proposals) {
    if (!proposed_.contains(proposal.number)) proposed_[proposal.number] = ghost_of(proposal.build);
    paint_ghost(painter, proposed_[proposal.number], theme::kAccent);
  }
  for (const Ping& ping : pings_) paint_ping(painter, ping);
  for (const auto& [player, cursor] : company.cursors) {
    const client::Person* person = company.find(player);
    if (person && cursor.at && player != session_.server().player)
      paint_cursor(painter, *person, cursor);
  }
  for (const client::Post& marker : company.markers) paint_marker(painter, marker);
}

void CompanyLayer::paint_ghost(QPainter& painter, const std::vector<TileRect>& ghost,
                               const QColor& colour) const {
  painter.setPen(QPen(colour, 1));
  painter.setBrush(theme::with_alpha(colour, 120));
  for (const TileRect tiles : ghost) painter.drawPolygon(pilot_.camera().outline(tiles));
}

void CompanyLayer::paint_cursor(QPainter& painter, const client::Person& person,
                                const client::Cursor& cursor) {
  const QColor colour = colour_of(person.player);
  QString text = to_qt(person.name);
  if (const auto tool = index_by_name(city_.rules.tools, cursor.tool)) {
    if (!ghosts_.contains(person.player))
      ghosts_[person.player] =
          ghost_of({cursor.tool, cursor.from.value_or(*cursor.at), *cursor.at});
    paint_ghost(painter, ghosts_[person.player], colour);
    text = tr("%1 · %2").arg(text, to_qt(city_.rules.tools[*tool].label));
  }
  const QPointF tip = middle_of(*cursor.at);
  painter.setPen(QPen(theme::kWindow, 1.5));
  painter.setBrush(colour);
  painter.drawPolygon(QPolygonF({{0, 0}, {15, 11}, {7, 12}, {2, 19}}).translated(tip));
  paint_name_tag(painter, tip + QPointF(12, 16), text, colour);
}

void CompanyLayer::paint_marker(QPainter& painter, const client::Post& marker) const {
  const QPointF foot = middle_of(marker.where);
  const QPointF top = foot - QPointF(0, 46);
  painter.setPen(QPen(theme::kWindow, 2));
  painter.setBrush(colour_of(marker.player));
  painter.drawLine(foot, top + QPointF(0, 6));
  painter.drawEllipse(foot, 6, 3);
  paint_name_tag(painter, top - QPointF(1, 0), to_qt(marker.text), colour_of(marker.player));
}

void CompanyLayer::paint_ping(QPainter& painter, const Ping& ping) const {
  const QColor colour = colour_of(ping.post.player);
  const QPointF middle = middle_of(ping.post.where);
  painter.setBrush(Qt::NoBrush);
  for (const double lead : {0.0, 0.5}) {
    const double spread = std::fmod(static_cast<double>(ping.age.elapsed()) / 1000 + lead, 1);
    painter.setPen(QPen(theme::with_alpha(colour, qRound(255 * (1 - spread * spread))), 4));
    painter.drawEllipse(middle, 10 + 70 * spread, 5 + 35 * spread);
  }
}

}  // namespace borough::desktop
