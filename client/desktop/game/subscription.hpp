#pragma once

#include <optional>

#include "client/desktop/view/camera.hpp"
#include "client/session/requests.hpp"

// What the window asks the server for. In rules with lanes it depends on where the camera is.
namespace borough::desktop {

// The one chosen or, from too far out to see vehicles or for one who studies the traffic, their
// congestion.
std::optional<OverlaySpec> overlay_to_show(const RulesDescription& rules,
                                           const view::Camera& camera,
                                           const std::optional<OverlaySpec>& chosen,
                                           bool studies_traffic);

client::Subscription subscription_for(const RulesDescription& rules, const view::Camera& camera,
                                      const std::optional<OverlaySpec>& shown);

}  // namespace borough::desktop
