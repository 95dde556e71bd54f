#include "client/desktop/game/pilot.hpp"

#include <QEasingCurve>
#include <QLineF>
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/world/catalogue.hpp"
#include "core/world/small_terrain.hpp"

namespace borough::desktop {
namespace {

constexpr double kOpeningZoom = 36, kChasingZoom = 96;
// Around a map that is shown whole: for the cards, the trees, the panels' buttons and the tools.
constexpr QMargins kRoomAroundMap{236, 30, 92, 120};
constexpr double kNearEnough = 0.02;  // In tiles.
constexpr double kPanPixelsPerSecond = 900;
constexpr double kTourTilesPerSecond = 2.5;
constexpr double kRestSeconds = 3;
constexpr double kEventSeconds = 12;

std::vector<TilePos> buildings_on(const TileMap& map) {
  std::vector<TilePos> centres;
  whole(map.size()).for_each([&](TilePos pos) {
    if (map.at(pos).has(kCentre)) centres.push_back(pos);
  });
  return centres;
}

bool is_small(const TileMap& map) { return map.size().area() <= kSmallMapSize.area(); }

QPointF middle_of(TilePos tile) { return {tile.x + 0.5, tile.y + 0.5}; }

// The building nearest to the mean of them all, which may itself be in a lake.
std::optional<TilePos> heart_of(const TileMap& map) {
  const std::vector<TilePos> buildings = buildings_on(map);
  if (buildings.empty()) return std::nullopt;
  QPointF mean;
  for (const TilePos pos : buildings)
    mean += middle_of(pos) / static_cast<double>(buildings.size());
  return std::ranges::min(buildings, {},
                          [&](TilePos pos) { return QLineF(mean, middle_of(pos)).length(); });
}

// The middle of the map, or else the nearest place to it that has land to build on all around.
TilePos building_site_on(const TileMap& map) {
  constexpr int kReach = 12;
  constexpr int kStride = 4;
  const TilePos middle{map.size().width / 2, map.size().height / 2};
  const auto drawback = [&](TilePos site) {
    int wet = 0;
    TileRect{site - Offset{kReach, kReach}, site + Offset{kReach, kReach}}.for_each(
        [&](TilePos pos) {
          wet += !map.contains(pos) || traits(map.at(pos).id).kind == TileKind::Water ? 1 : 0;
        });
    return wet + QLineF(middle_of(middle), middle_of(site)).length();
  };
  std::vector<TilePos> sites;
  TileRect{{-kReach, -kReach}, {kReach, kReach}}.for_each(
      [&](TilePos step) { sites.push_back(middle + Offset{step.x, step.y} * kStride); });
  return std::ranges::min(sites, {}, drawback);
}

}  // namespace

Pilot::Pilot(const TileMap& map) : map_(map), opening_zoom_(kOpeningZoom) {
  camera_.set_map_size(map.size());
  camera_.set_zoom(kOpeningZoom);
  if (is_small(map)) return;
  if (const auto heart = heart_of(map)) {
    camera_.look_at(*heart);
  } else {
    const TilePos site = building_site_on(map);
    camera_.look_at(QPointF(site.x, site.y));
  }
}

bool Pilot::shows_whole_map() const { return is_small(map_); }

void Pilot::fit_to(QSize viewport, double pixel_ratio) {
  camera_.set_map_size(map_.size());
  const bool as_opened = camera_.zoom() == opening_zoom_;
  const bool resized = camera_.viewport() != viewport;
  camera_.set_viewport(viewport, pixel_ratio);
  // A map that is small enough opens whole, and follows the window until the player zooms.
  if (resized && as_opened && is_small(map_)) {
    view::Camera in_the_clear = camera_;
    in_the_clear.set_viewport(viewport.shrunkBy(kRoomAroundMap), pixel_ratio);
    camera_.set_zoom(std::max(kOpeningZoom, in_the_clear.fitting_zoom()));
    camera_.look_at(QPointF(map_.size().width, map_.size().height) / 2);
    camera_.pan(QPointF(kRoomAroundMap.left() - kRoomAroundMap.right(),
                        kRoomAroundMap.top() - kRoomAroundMap.bottom()) /
                2);
    opening_zoom_ = camera_.zoom();
  }
  if (resized) emit moved();
}

void Pilot::take_over() {
  emit taken_over();
  set_touring(false);
  set_chasing(false);
  glide_.reset();
}

void Pilot::look_at(QPointF ground) {
  take_over();
  camera_.look_at(ground);
  emit moved();
}

void Pilot::pan(QPointF pixels) {
  take_over();
  camera_.pan(pixels);
  emit moved();
}

void Pilot::zoom_now(QPointF about, double factor) {
  const double widest = std::min(0.8 * camera_.fitting_zoom(), camera_.zoom());
  camera_.zoom_about(about, std::max(factor, widest / camera_.zoom()));
}

void Pilot::pinch(QPointF about, double factor) {
  zoom_now(about, factor);
  emit moved();
}

void Pilot::rotate(int quarter_turns) {
  camera_.rotate(quarter_turns);
  emit moved();
}

void Pilot::start_glide(TilePos tile, double seconds) {
  glide_ = {.from = camera_.centre(), .to = middle_of(tile), .seconds = seconds};
  emit moved();
}

void Pilot::glide_to(TilePos tile) {
  take_over();
  start_glide(tile, 0.45);
}

void Pilot::accompany(TilePos tile) {
  set_touring(false);
  start_glide(tile, 0.25);
}

void Pilot::zoom_by(double factor, std::optional<QPointF> about) {
  zoom_point_ = about.value_or(QRectF({}, camera_.viewport()).center());
  zoom_owed_ += std::log(factor);
  emit moved();
}

void Pilot::steer(QPointF direction) {
  if (direction == steering_) return;
  steering_ = direction;
  if (!direction.isNull()) take_over();
  emit moved();
}

void Pilot::set_touring(bool touring) {
  if (touring == touring_) return;
  touring_ = touring;
  if (touring) {
    chasing_ = false;
    chased_.reset();
  }
  glide_.reset();
  rest_ = 1;
  emit touring_changed(touring);
  emit moved();
}

void Pilot::follow(TilePos quarry) {
  constexpr double kSlackTiles = 4;
  if (!glide_ && QLineF(camera_.centre(), middle_of(quarry)).length() > kSlackTiles)
    attend(quarry, true);
  if (touring_) rest_ = kEventSeconds;
}

void Pilot::attend(TilePos event, bool urgent) {
  if (!touring_ || (!urgent && rest_ > kRestSeconds)) return;
  start_glide(event, 1.5);
  rest_ = kEventSeconds;
}

void Pilot::set_chasing(bool chasing) {
  chasing_ = chasing;
  chased_.reset();
  if (!chasing) return;
  set_touring(false);
  glide_.reset();
  if (camera_.zoom() < kChasingZoom) zoom_by(kChasingZoom / camera_.zoom());
}

void Pilot::chase(QPointF ground) {
  if (!chasing_ || QLineF(camera_.centre(), ground).length() < kNearEnough) return;
  if (!std::exchange(chased_, ground)) emit moved();
}

void Pilot::step_chase(double seconds) {
  if (!chased_) return;
  const QPointF from = camera_.centre();
  camera_.look_at(from + (*chased_ - from) * -std::expm1(-5 * seconds));
  if (QLineF(camera_.centre(), *chased_).length() < kNearEnough) chased_.reset();
}

bool Pilot::is_moving() const {
  return glide_ || chased_ || zoom_owed_ != 0 || !steering_.isNull();
}

void Pilot::step_tour(double seconds) {
  rest_ -= seconds;
  if (rest_ > 0) return;
  rest_ = kRestSeconds;
  const std::vector<TilePos> sights = buildings_on(map_);
  if (sights.empty()) return;
  const TilePos next = sights[chance_.bounded(static_cast<int>(sights.size()))];
  const double tiles = QLineF(camera_.centre(), middle_of(next)).length();
  start_glide(next, std::clamp(tiles / kTourTilesPerSecond, 4.0, 30.0));
}

void Pilot::step(double seconds) {
  if (touring_ && !glide_) step_tour(seconds);
  if (!is_moving()) return;
  if (glide_) {
    glide_->elapsed += seconds;
    const double share =
        QEasingCurve(QEasingCurve::InOutSine).valueForProgress(glide_->elapsed / glide_->seconds);
    camera_.look_at(glide_->from + (glide_->to - glide_->from) * share);
    if (glide_->elapsed >= glide_->seconds) glide_.reset();
  }
  step_chase(seconds);
  if (zoom_owed_ != 0) {
    const double paid =
        std::abs(zoom_owed_) < 0.01 ? zoom_owed_ : zoom_owed_ * -std::expm1(-22 * seconds);
    zoom_now(zoom_point_, std::exp(paid));
    zoom_owed_ -= paid;
  }
  camera_.pan(-steering_ * kPanPixelsPerSecond * seconds);
  emit moved();
}

}  // namespace borough::desktop
