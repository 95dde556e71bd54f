#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/classic/city.hpp"

namespace borough {
class SnapshotReader;
class SnapshotWriter;
}  // namespace borough

namespace borough::classic {

std::string save_snapshot(const City& city);
std::expected<City, std::string> load_snapshot(std::string_view bytes);

// For rules that keep a classic city in a snapshot of their own.
void write_state(SnapshotWriter& writer, const City& city);
std::expected<City, std::string> read_state(SnapshotReader& reader);

}  // namespace borough::classic
