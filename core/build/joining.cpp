#include "core/build/joining.hpp"

#include <optional>

namespace borough::build {
namespace {

std::optional<Network> network_of_plain_piece(TileId id) {
  if (tiles::kPlainRoads.contains(without_traffic(id))) return Network::Road;
  if (tiles::kPlainRails.contains(id)) return Network::Rail;
  if (tiles::kPlainWires.contains(id)) return Network::Wire;
  return std::nullopt;
}

void reshape(Draft& draft, TilePos pos) {
  const auto network = network_of_plain_piece(draft.at(pos).id);
  if (!network) return;
  Sides joined = 0;
  for (const Side side : kSides)
    if (joins(*network, draft.at(pos + toward(side)), side)) joined |= bit_of(side);
  draft.set(pos, fresh(piece_joining(*network, joined)));
}

}  // namespace

Sides sides_reached(Network network, TileId id) {
  const TileTraits& tile = traits(id);
  if (network == Network::Road) return tile.road;
  return network == Network::Rail ? tile.rail : tile.wire;
}

bool joins(Network network, Tile neighbour, Side side) {
  const Sides reached = sides_reached(network, neighbour.id);
  const bool can_face_us =
      network_of_plain_piece(neighbour.id) == network || (reached & bit_of(side)) != 0;
  if (network == Network::Wire) return neighbour.has(kConducts) && (can_face_us || reached == 0);
  if (network == Network::Rail) return can_face_us || neighbour.id == tiles::kUnusedRail;
  const TileKind kind = traits(neighbour.id).kind;
  return can_face_us && kind != TileKind::OpenSpan && kind != TileKind::RaisedLeaf;
}

void reshape_around(Draft& draft, TilePos pos) {
  reshape(draft, pos);
  for (const Side side : kSides) reshape(draft, pos + toward(side));
}

}  // namespace borough::build
