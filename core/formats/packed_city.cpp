#include "core/formats/packed_city.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include <boost/locale/encoding_utf.hpp>

#include "core/formats/bits.hpp"
#include "core/formats/sealing.hpp"
#include "core/formats/tile_codes.hpp"
#include "core/world/catalogue.hpp"

namespace borough {
namespace {

using boost::locale::conv::utf_to_utf;
using formats::CodedMap;

constexpr int kPackedVersion = 1;
constexpr int kSideBits = 9, kIdBits = 16;
constexpr int kLongGap = 255;
// Its code, a rare id, an exception and every layer.
constexpr std::size_t kMostBytesPerTile = 1 + 4 + 4 + kMaxPackedLayers;

int width_of(std::uint64_t value) { return 64 - std::countl_zero(value); }

void put_wide(BitWriter& out, std::uint64_t value) {
  const int width = width_of(value);
  out.bits(width, 7);
  // The top bit is always set.
  for (int bit = width - 1; bit-- > 0;) out.flag(((value >> bit) & 1U) != 0);
}

std::uint64_t take_wide(BitReader& in) {
  const int width = in.bits(7);
  if (width > 64) throw Malformed("a figure is too large");
  std::uint64_t value = width > 0 ? 1 : 0;
  for (int bit = 1; bit < width; ++bit) value = 2 * value + (in.flag() ? 1 : 0);
  return value;
}

void put_figure(BitWriter& out, std::int64_t figure) {
  out.flag(figure < 0);
  put_wide(out, figure < 0 ? ~figure : figure);
}

std::int64_t take_figure(BitReader& in) {
  const bool negative = in.flag();
  const auto size = static_cast<std::int64_t>(take_wide(in));
  return negative ? ~size : size;
}

// Letters are counted from the lowest, so that a name in any one script takes few bits a letter.
void put_text(BitWriter& out, const std::string& text) {
  const std::u32string letters = utf_to_utf<char32_t>(text).substr(0, kMaxPackedLetters);
  out.bits(letters.size(), 8);
  if (letters.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(letters);
  const int width = width_of(highest - lowest);
  put_wide(out, lowest);
  out.bits(width, 5);
  for (const char32_t letter : letters) out.bits(letter - lowest, width);
}

std::string take_text(BitReader& in) {
  std::u32string letters(in.bits(8), U' ');
  if (letters.empty()) return {};
  const std::uint64_t lowest = take_wide(in);
  const int width = in.bits(5);
  for (char32_t& letter : letters) letter = static_cast<char32_t>(lowest + in.bits(width));
  return utf_to_utf<char>(letters);
}

TileId known_tile(int number) {
  if (number >= tiles::kCount) throw Malformed("it has a tile from a newer version of Borough");
  return static_cast<TileId>(number);
}

// The rare tiles of one map are of few kinds, so they go by their place in a list of those.
void put_codes(BitWriter& out, const CodedMap& coded) {
  for (const std::uint8_t code : coded.codes) out.bits(code, 4);
  std::vector<TileId> kinds = coded.rare;
  std::ranges::sort(kinds);
  kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
  out.number(static_cast<int>(kinds.size()));
  TileId last{};
  for (const TileId kind : kinds) out.number(kind - std::exchange(last, kind));
  out.number(static_cast<int>(coded.rare.size()));
  for (const TileId id : coded.rare)
    out.bits(std::ranges::lower_bound(kinds, id) - kinds.begin(), width_of(kinds.size() - 1));
}

int take_count(BitReader& in, Size size) {
  const int count = in.number();
  if (count > size.area()) throw Malformed("it lists more tiles than the map has");
  return count;
}

void take_codes(BitReader& in, CodedMap& coded) {
  coded.codes.resize(coded.size.area());
  for (std::uint8_t& code : coded.codes) code = static_cast<std::uint8_t>(in.bits(4));
  std::vector<TileId> kinds(take_count(in, coded.size));
  TileId last{};
  for (TileId& kind : kinds) kind = last = known_tile(number_of(last) + in.number());
  coded.rare.resize(take_count(in, coded.size));
  for (TileId& id : coded.rare) {
    const std::size_t place = kinds.empty() ? 0 : in.bits(width_of(kinds.size() - 1));
    if (place >= kinds.size()) throw Malformed("a rare tile is of no listed kind");
    id = kinds[place];
  }
}

struct Exception {
  int gap = 0;        // The tiles passed over since the last, in scan order.
  int id_change = 0;  // Both are the bits to flip.
  int flag_change = 0;
};

std::vector<Exception> exceptions_to(const TileMap& guess, const TileMap& map) {
  std::vector<Exception> exceptions;
  int gap = 0;
  whole(map.size()).for_each([&](TilePos pos) {
    const Tile guessed = guess.at(pos);
    const Tile wanted = formats::settled(map.at(pos));
    const int id_change = formats::look_alike(guessed.id, wanted.id)
                              ? 0
                              : number_of(guessed.id) ^ number_of(wanted.id);
    if (id_change == 0 && guessed.flags == wanted.flags)
      ++gap;
    else
      exceptions.push_back({std::exchange(gap, 0), id_change, guessed.flags ^ wanted.flags});
  });
  return exceptions;
}

// In whole bytes and a part at a time, which is what compresses.
void put_exceptions(BitWriter& out, const std::vector<Exception>& exceptions) {
  out.number(static_cast<int>(exceptions.size()));
  out.align();
  for (const Exception& each : exceptions) {
    for (int runs = each.gap / kLongGap; runs > 0; --runs) out.bits(kLongGap, 8);
    out.bits(each.gap % kLongGap, 8);
  }
  for (const Exception& each : exceptions) out.bits(each.id_change, kIdBits);
  for (const Exception& each : exceptions) out.bits(each.flag_change, 8);
}

void apply_exceptions(BitReader& in, TileMap& map) {
  std::vector<int> places(take_count(in, map.size()));
  in.align();
  int next = 0;
  for (int& place : places) {
    for (int gap = kLongGap; gap == kLongGap; next += gap) {
      gap = in.bits(8);
      if (next + gap >= map.size().area()) throw Malformed("an exception lies off the map");
    }
    place = next++;
  }
  for (const int place : places)
    map.ids()[place] = known_tile(number_of(map.ids()[place]) ^ in.bits(kIdBits));
  for (const int place : places) map.flags()[place] ^= in.bits(8) & kAllTileFlags;
}

PackedCity read_packed(std::string_view content, int max_side) {
  BitReader head(content);
  PackedCity city;
  Sketch& sketch = city.sketch;
  CodedMap coded;
  sketch.what = head.flag() ? SketchOf::Terrain : SketchOf::City;
  coded.table = head.flag() ? formats::CodeTable::Town : formats::CodeTable::City;
  coded.size = {head.bits(kSideBits) + 1, head.bits(kSideBits) + 1};
  if (std::max(coded.size.width, coded.size.height) > max_side)
    throw Malformed("its map is too large");
  sketch.layers.resize(head.bits(4), Grid<std::uint8_t>(coded.size));
  city.rules = take_text(head);
  city.name = take_text(head);
  sketch.figures.resize(head.bits(8));
  for (std::int64_t& figure : sketch.figures) figure = take_figure(head);

  const std::string body =
      formats::inflated(head.rest(), kMostBytesPerTile * (coded.size.area() + 1));
  BitReader in(body);
  take_codes(in, coded);
  formats::DecodedMap decoded = formats::decode_map(coded);
  sketch.map = std::move(decoded.map);
  sketch.plane = decoded.plane;
  apply_exceptions(in, sketch.map);
  for (Grid<std::uint8_t>& layer : sketch.layers)
    for (std::uint8_t& cell : layer.cells()) cell = static_cast<std::uint8_t>(in.bits(8));
  return city;
}

}  // namespace

std::string pack(const PackedCity& city) {
  const Sketch& sketch = city.sketch;
  assert(sketch.figures.size() <= kMaxPackedFigures && sketch.layers.size() <= kMaxPackedLayers);
  const CodedMap coded = formats::encode_map(sketch.map, sketch.plane);

  BitWriter head;
  head.flag(sketch.what == SketchOf::Terrain);
  head.flag(coded.table == formats::CodeTable::Town);
  head.bits(coded.size.width - 1, kSideBits);
  head.bits(coded.size.height - 1, kSideBits);
  head.bits(sketch.layers.size(), 4);
  put_text(head, city.rules);
  put_text(head, city.name);
  head.bits(sketch.figures.size(), 8);
  for (const std::int64_t figure : sketch.figures) put_figure(head, figure);

  BitWriter body;
  put_codes(body, coded);
  put_exceptions(body, exceptions_to(formats::decode_map(coded).map, sketch.map));
  for (const Grid<std::uint8_t>& layer : sketch.layers)
    for (const std::uint8_t cell : layer.cells()) body.bits(cell, 8);
  return formats::sealed(kPackedVersion, head.finish() + formats::deflated(body.finish()));
}

std::expected<PackedCity, std::string> unpack(std::string_view bytes, int max_side) {
  const auto content = formats::unsealed(bytes, kPackedVersion);
  if (!content) return std::unexpected(content.error());
  try {
    return read_packed(*content, max_side);
  } catch (const Malformed& fault) {
    return std::unexpected(std::string("cannot be read: ") + fault.what());
  }
}

}  // namespace borough
