#pragma once

#include <cstdint>
#include <optional>

#include "core/city/reports.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {

// Adds to classic's inspection, if the building at this centre is a home or a workplace.
void inspect_premises(const City& city, TilePos centre, Inspection& found);

// Those in a vehicle of the roads or the rails, or the one who is a walker.
std::vector<WorkerEntry> workers_in(const City& city, const Traffic& traffic,
                                    std::uint32_t vehicle);

std::optional<Inspection> inspect_worker(const City& city, Ticket id);

// Whether the buildings around have lately grown or shrunk, and why they shrink.
std::string trend_around(const City& city, TilePos pos);

}  // namespace borough::metro
