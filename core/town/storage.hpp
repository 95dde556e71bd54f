#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/city/sketch.hpp"
#include "core/town/town.hpp"

// A town as a snapshot (T21) and as a link's sketch (T22). What is read is checked in full.
namespace borough::town {

std::string save_snapshot(const Town& town);
std::expected<Town, std::string> load_snapshot(std::string_view bytes);

Sketch sketch_of(const Town& town, SketchOf what);
std::expected<Town, std::string> town_from(const Sketch& sketch);

}  // namespace borough::town
