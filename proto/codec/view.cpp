#include "proto/codec/view.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include <fmt/format.h>
#include <zlib.h>

#include "core/formats/bits.hpp"
#include "core/formats/packed_city.hpp"
#include "core/world/catalogue.hpp"
#include "proto/codec/compression.hpp"
#include "proto/codec/convert.hpp"

namespace borough::codec {
namespace {

constexpr std::size_t kBytesPerCell = 3;
constexpr int kFlagBits = 8;
constexpr std::size_t kUsualChanges = 64;

std::string cells_of(const TileMap& view) {
  std::string cells(view.ids().size() * kBytesPerCell, '\0');
  for (std::size_t index = 0; index < view.ids().size(); ++index) {
    const int id = number_of(view.ids()[index]);
    cells[index * kBytesPerCell] = static_cast<char>(id);
    cells[index * kBytesPerCell + 1] = static_cast<char>(id >> 8);
    cells[index * kBytesPerCell + 2] = static_cast<char>(view.flags()[index]);
  }
  return cells;
}

TileId known_id(int number) {
  if (number < 0 || number >= tiles::kCount)
    throw Malformed(fmt::format("tile {} is unknown to this version of Borough", number));
  return static_cast<TileId>(number);
}

Tile tile_at(const TileMap& map, int index) { return {map.ids()[index], map.flags()[index]}; }

void set_tile(TileMap& map, int index, Tile tile) {
  map.ids()[index] = tile.id;
  map.flags()[index] = tile.flags;
}

bool is_road(TileId id) { return tiles::kRoads.contains(id); }

// The same piece at one of the two other grades of traffic.
TileId regraded(TileId road, bool skip_a_grade) {
  constexpr std::array kGrades{tiles::kRoads.first, tiles::kLightTraffic, tiles::kHeavyTraffic};
  const int grade = (road >= kGrades[1] ? 1 : 0) + (road >= kGrades[2] ? 1 : 0);
  return kGrades[(grade + (skip_a_grade ? 2 : 1)) % 3] + number_of(road) % tiles::kRoadPieces;
}

struct TileChange {
  int index = 0;
  Tile before{}, after{};

  bool skips_a_grade() const { return after.id == regraded(before.id, true); }
  bool is_traffic() const {
    return is_road(before.id) && before.flags == after.flags &&
           (after.id == regraded(before.id, false) || skips_a_grade());
  }
};

// Most changes are of this kind. Counting only roads keeps the gaps between them small.
std::string encode_traffic(std::span<const TileChange> changes, std::span<const TileId> ids) {
  BitWriter out;
  out.number(static_cast<int>(changes.size()));
  int next = changes.front().index;
  out.number(next);
  for (const TileChange& change : changes) {
    out.number(
        static_cast<int>(std::ranges::count_if(ids.subspan(next, change.index - next), is_road)));
    out.flag(change.skips_a_grade());
    next = change.index + 1;
  }
  return out.finish();
}

void apply_traffic(std::string_view bytes, TileMap& view, std::vector<TilePos>& changed) {
  BitReader in(bytes);
  const int count = in.number();
  int index = in.number() - 1;
  for (int done = 0; done < count; ++done) {
    for (int roads = in.number() + 1; roads > 0;) {
      if (++index >= view.size().area()) throw Malformed("traffic changes past the last road");
      if (is_road(view.ids()[index])) --roads;
    }
    view.ids()[index] = regraded(view.ids()[index], in.flag());
    changed.push_back(view.pos_of(index));
  }
}

// The tiles of a building all change by the same amount, so each is told relative to the last.
std::string encode_edits(std::span<const TileChange> changes) {
  BitWriter out;
  out.number(static_cast<int>(changes.size()));
  int index = -1;
  int shift = 0;
  int flipped = 0;
  for (const TileChange& change : changes) {
    out.number(change.index - std::exchange(index, change.index) - 1);
    const int new_shift = change.after.id - change.before.id;
    out.signed_number(new_shift - std::exchange(shift, new_shift));
    const int new_flipped = change.after.flags ^ change.before.flags;
    out.flag(new_flipped != flipped);
    if (new_flipped != std::exchange(flipped, new_flipped)) out.bits(flipped, kFlagBits);
  }
  return out.finish();
}

void apply_edits(std::string_view bytes, TileMap& view, std::vector<TilePos>& changed) {
  BitReader in(bytes);
  int index = -1;
  int shift = 0;
  int flipped = 0;
  for (int left = in.number(); left > 0; --left) {
    index = in.index_after(index, view.size().area());
    shift += in.signed_number();
    if (in.flag()) flipped = in.bits(kFlagBits);
    const Tile before = tile_at(view, index);
    set_tile(
        view, index,
        {known_id(number_of(before.id) + shift), static_cast<TileFlags>(before.flags ^ flipped)});
    changed.push_back(view.pos_of(index));
  }
}

// Visits every tile whose view has changed, and few others: it takes an id for its own view, which
// lets it compare without the catalogue, in vectors.
void for_each_suspect(const TileMap& tiles, const TileMap& view, int first, int count, auto visit) {
  constexpr int kRun = TileMap::kSpareTiles;
  for (const int end = first + count; first < end; first += kRun) {
    const TileId* ids = &tiles.ids()[first];
    const TileId* seen_ids = &view.ids()[first];
    const TileFlags* flags = &tiles.flags()[first];
    const TileFlags* seen_flags = &view.flags()[first];
    std::array<std::uint8_t, kRun> differs{};
    for (int i = 0; i < kRun; ++i)
      differs[i] = static_cast<std::uint8_t>(ids[i] != seen_ids[i]) |
                   (visible_flags(flags[i]) ^ seen_flags[i]);
    const auto words = std::bit_cast<std::array<std::uint64_t, kRun / 8>>(differs);
    for (int i = 0; i < std::min(kRun, end - first); ++i) {
      if (words[i / 8] == 0) {
        i += 7;
      } else if (differs[i] != 0) {
        visit(first + i);
      }
    }
  }
}

TileMap sample_view(const TileMap& tiles, int stride) {
  TileMap view(tiles.size().in_blocks(stride));
  whole(view.size()).for_each([&](TilePos pos) {
    view.set(pos, view_of(tiles.at({pos.x * stride, pos.y * stride})));
  });
  return view;
}

}  // namespace

pb::Tiles pack_tiles(const TileMap& view) {
  pb::Tiles packed;
  *packed.mutable_size() = to_pb(view.size());
  packed.set_cells(compress(cells_of(view)));
  return packed;
}

TileMap unpack_tiles(const pb::Tiles& packed, int max_side) {
  if (!packed.packed().empty()) {
    auto preview = unpack(packed.packed(), max_side);
    if (!preview) throw Malformed("a preview " + preview.error());
    return std::move(preview->sketch.map);
  }
  const Size size = from_pb(packed.size());
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side)
    throw Malformed(fmt::format("a map cannot be {} x {}", size.width, size.height));
  const std::size_t byte_count = kBytesPerCell * size.area();
  const std::string cells = decompress(packed.cells(), byte_count);
  if (cells.size() != byte_count) throw Malformed("a map has too few tiles");

  TileMap view(size);
  for (int index = 0; index < size.area(); ++index) {
    const auto byte = [&](int part) {
      return static_cast<std::uint8_t>(cells[index * kBytesPerCell + part]);
    };
    set_tile(view, index, {known_id(byte(0) + (byte(1) << 8)), byte(2)});
  }
  return view;
}

pb::Tiles thumbnail_of(const TileMap& tiles) {
  // A sample breaks buildings up and so packs less well, which a smaller one makes up for.
  const int side = std::max(tiles.size().width, tiles.size().height);
  const int stride = side <= kThumbnailSide ? 1 : (2 * side - 1) / kThumbnailSide + 1;
  pb::Tiles preview;
  preview.set_packed(pack({.sketch = {.map = stride == 1 ? tiles : sample_view(tiles, stride)}}));
  return preview;
}

std::uint32_t view_hash(const TileMap& view, std::span<const std::int64_t> figures) {
  std::string bytes = cells_of(view);
  for (const std::int64_t figure : figures)
    for (int shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<char>(figure >> shift));
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

TileEncoder::TileEncoder(const TileMap& tiles, Editions editions)
    : view_(sample_view(tiles, 1)), editions_(editions.begin(), editions.end()) {}

void TileEncoder::encode_changes(const TileMap& tiles, pb::Delta& delta, Editions editions) {
  std::vector<TileChange> traffic;
  std::vector<TileChange> edits;
  const auto [width, height] = tiles.size();
  for (int x = 0; x < width; ++x) {
    if (!editions.empty() && std::exchange(editions_[x], editions[x]) == editions[x]) continue;
    for_each_suspect(tiles, view_, x * height, height, [&](int index) {
      const TileChange change{index, tile_at(view_, index), view_of(tile_at(tiles, index))};
      if (change.before == change.after) return;
      std::vector<TileChange>& changes = change.is_traffic() ? traffic : edits;
      if (changes.empty()) changes.reserve(kUsualChanges);
      changes.push_back(change);
    });
  }
  if (!traffic.empty()) delta.set_traffic(encode_traffic(traffic, view_.ids()));
  if (!edits.empty()) delta.set_tiles(encode_edits(edits));
  for (const auto* changes : {&traffic, &edits})
    for (const TileChange& change : *changes) set_tile(view_, change.index, change.after);
}

std::vector<TilePos> apply_tile_changes(const pb::Delta& delta, TileMap& view) {
  std::vector<TilePos> changed;
  if (!delta.traffic().empty()) apply_traffic(delta.traffic(), view, changed);
  if (!delta.tiles().empty()) apply_edits(delta.tiles(), view, changed);
  return changed;
}

// Amounts wrap around, so that any two figures have a difference.
void encode_figure_changes(std::span<const std::int64_t> before,
                           std::span<const std::int64_t> after, pb::Delta& delta) {
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (before[index] == after[index]) continue;
    delta.add_figures(static_cast<std::int64_t>(index));
    delta.add_figures(
        static_cast<std::int64_t>(static_cast<std::uint64_t>(after[index]) - before[index]));
  }
}

void apply_figure_changes(const pb::Delta& delta, std::span<std::int64_t> figures) {
  if (delta.figures_size() % 2 != 0) throw Malformed("a figure's change has no amount");
  for (int pair = 0; pair < delta.figures_size(); pair += 2) {
    const auto index = static_cast<std::uint64_t>(delta.figures(pair));
    if (index >= figures.size()) throw Malformed("a change names no figure");
    figures[index] = static_cast<std::int64_t>(static_cast<std::uint64_t>(figures[index]) +
                                               delta.figures(pair + 1));
  }
}

}  // namespace borough::codec
