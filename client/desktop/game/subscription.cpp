#include "client/desktop/game/subscription.hpp"

#include <cmath>

#include "client/desktop/view/renderer.hpp"
#include "core/city/street_life.hpp"

namespace borough::desktop {
namespace {

// The area grows to whole squares of so many tiles, so that it seldom changes.
constexpr int kAreaGrain = 8;

std::optional<TileRect> area_with_vehicles(const view::Camera& camera) {
  const QRectF ground = camera.visible_ground().boundingRect().adjusted(-2, -2, 2, 2);
  const auto square_of = [](double tiles) {
    return static_cast<int>(std::floor(tiles / kAreaGrain)) * kAreaGrain;
  };
  const TileRect area = TileRect{{square_of(ground.left()), square_of(ground.top())},
                                 {square_of(ground.right()) + kAreaGrain - 1,
                                  square_of(ground.bottom()) + kAreaGrain - 1}}
                            .clipped_to(camera.map_size());
  return camera.zoom() >= view::kLeastZoomForVehicles && is_small_enough_to_watch(area)
             ? std::optional(area)
             : std::nullopt;
}

}  // namespace

std::optional<OverlaySpec> overlay_to_show(const RulesDescription& rules,
                                           const view::Camera& camera,
                                           const std::optional<OverlaySpec>& chosen,
                                           bool studies_traffic) {
  const auto congestion = index_by_name(rules.overlays, kCongestionOverlay);
  return chosen || !congestion || (area_with_vehicles(camera) && !studies_traffic)
             ? chosen
             : rules.overlays[*congestion];
}

client::Subscription subscription_for(const RulesDescription& rules, const view::Camera& camera,
                                      const std::optional<OverlaySpec>& shown) {
  client::Subscription wanted{.movers = true, .company = true};
  if (shown) wanted.overlays.push_back(shown->name);
  if (index_by_name(rules.overlays, kStreetsOverlay)) {
    wanted.overlays.emplace_back(kStreetsOverlay);
    wanted.street_life = area_with_vehicles(camera);
  }
  return wanted;
}

}  // namespace borough::desktop
