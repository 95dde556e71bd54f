#pragma once

#include <QPainter>
#include <optional>
#include <vector>

#include "client/desktop/view/camera.hpp"
#include "core/city/command.hpp"

namespace borough::desktop {

// What the side panel points out on the map.
struct Findings {
  std::vector<TilePos> jams{};        // The worst first.
  std::optional<TilePos> fault{};     // What the works are to mend.
  std::vector<BuildCommand> works{};  // Those of a remedy.
};

void paint_findings(QPainter& painter, const view::Camera& camera, const Findings& findings);

}  // namespace borough::desktop
