#pragma once

#include <cstdint>
#include <vector>

#include "core/city/description.hpp"
#include "core/metro/city.hpp"

// The workers' figures and overlays.
namespace borough::metro {

void describe_worker_figures(std::vector<FigureSpec>& figures);
void add_worker_figures(const City& city, std::vector<std::int64_t>& values);

struct WorkerOverlay {
  OverlaySpec spec;
  Grid<std::uint8_t> (*draw)(const City&);
};
const std::vector<WorkerOverlay>& worker_overlays();

}  // namespace borough::metro
