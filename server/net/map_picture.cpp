#include "server/net/map_picture.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <png.h>

#include "core/world/built_tiles.hpp"

namespace borough::server {
namespace {

// In the picture's units, of which a tile is 4 wide and 2 high.
constexpr double kAspect = 1.6, kNarrowestView = 90, kMargin = 12, kSlabDepth = 3;
// Past these a city is seen from so far that more would not show, and the page would be heavy.
constexpr int kMostBlocks = 1200, kMostTrees = 1500;

std::uint32_t building_colour(const TileTraits& tile) {
  const bool grown = tile.level > 0;
  switch (tile.building) {
    case Building::Residential: return grown ? 0xe8825a : 0xf2c2a8;
    case Building::Commercial: return grown ? 0x4f7fe0 : 0xaec6f2;
    case Building::Industrial: return grown ? 0xe6b93c : 0xf0dfa4;
    default: return 0xb58ad6;
  }
}

std::uint32_t plan_colour(const TileTraits& tile) {
  switch (tile.kind) {
    case TileKind::Dirt: return 0x9cc873;
    case TileKind::Water:
    case TileKind::Shore:
    case TileKind::OpenSpan:
    case TileKind::Flood: return 0x4aa3d4;
    case TileKind::Forest:
    case TileKind::Park:
    case TileKind::Fountain: return 0x55964a;
    case TileKind::Fire:
    case TileKind::Radiation: return 0xff3b1c;
    case TileKind::Road:
    case TileKind::RaisedLeaf: return 0x454b55;
    case TileKind::Rail: return 0x7a6252;
    case TileKind::Wire:
    case TileKind::Mast: return 0xc3c9a0;
    case TileKind::House: return 0xf2c2a8;
    case TileKind::Building: return building_colour(tile);
    default: return 0x94826e;
  }
}

std::string data_url(std::string_view type, std::string_view bytes) {
  std::string base64(4 * (bytes.size() / 3 + 1) + 1, '\0');
  base64.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(base64.data()),
                                reinterpret_cast<const unsigned char*>(bytes.data()),
                                static_cast<int>(bytes.size())));
  return fmt::format("data:{};base64,{}", type, base64);
}

// A pixel for each tile.
std::string plan_as_png(const TileMap& map) {
  const auto [width, height] = map.size();
  std::vector<unsigned char> pixels;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      for (const unsigned shift : {16U, 8U, 0U})
        pixels.push_back(plan_colour(traits(map.at({x, y}).id)) >> shift);

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = 2 * pixels.size() + 1024;
  std::string png(size, '\0');
  if (png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
    return {};
  png.resize(size);
  return png;
}

// Of a tile's north-west corner, which is its topmost.
int across(TilePos pos) { return 2 * (pos.x - pos.y); }
int down(TilePos pos) { return pos.x + pos.y; }

struct ViewBox {
  double left = 0, top = 0, width = 0, height = 0;

  bool is_near(TilePos pos) const {
    return across(pos) > left - kMargin && across(pos) < left + width + kMargin &&
           down(pos) > top - kMargin && down(pos) < top + height + kMargin;
  }
};

ViewBox view_of_buildings(const TileMap& map) {
  const std::vector<TilePos> built = built_tiles(map);
  const auto [leftmost, rightmost] = std::ranges::minmax(built, {}, across);
  const auto [topmost, lowest] = std::ranges::minmax(built, {}, down);
  const double width = std::max({kNarrowestView, across(rightmost) - across(leftmost) + kMargin,
                                 (down(lowest) - down(topmost) + kMargin) * kAspect});
  return {(across(leftmost) + across(rightmost) - width) / 2,
          (down(topmost) + down(lowest) - width / kAspect) / 2, width, width / kAspect};
}

// 0 where nothing stands, or for any tile of a building but its centre.
double height_of(const TileTraits& tile) {
  if (tile.kind == TileKind::House) return 1;
  if (tile.kind != TileKind::Building || tile.from_centre() != Offset{}) return 0;
  switch (tile.building) {
    case Building::Residential: return tile.side * tile.level * 0.625;
    case Building::Commercial: return tile.side * tile.level * 0.875;
    case Building::Industrial: return tile.side * std::min<int>(tile.level, 3) * 0.25;
    case Building::Airport: return 0;
    default: return std::min<int>(tile.side, 3);
  }
}

// Placed by its centre tile. The roof takes its colour from where it is used.
std::string block_shape(int number, int side, double height) {
  const double gap = side > 1 ? 0.4 : 0.15;
  const double breadth = side - 2 * gap;
  return fmt::format(
      R"svg(<g id="b{number}" transform="translate(0 {top:g})">
<rect width="{far:g}" height="{breadth:g}" transform="matrix(2 1 -2 1 0 0)" fill="#000" opacity=".2"/>
<rect width="{breadth:g}" height="{height:g}" transform="matrix(2 1 0 -1 -{wide:g} {breadth:g})" fill="url(#lit)"/>
<rect width="{breadth:g}" height="{height:g}" transform="matrix(2 -1 0 -1 0 {wide:g})" fill="url(#shaded)"/>
<rect width="{breadth:g}" height="{breadth:g}" transform="matrix(2 1 -2 1 0 -{height:g})"/></g>)svg",
      fmt::arg("number", number), fmt::arg("top", 2 * gap - (side > 1 ? 2 : 0)),
      fmt::arg("breadth", breadth), fmt::arg("wide", 2 * breadth),
      fmt::arg("far", breadth + height / 5), fmt::arg("height", height));
}

// In scan order, which draws each block after those behind it.
std::string blocks_in(const TileMap& map, const ViewBox& view) {
  std::map<std::pair<int, double>, int> numbers;
  std::string shapes;
  std::string blocks;
  int count = 0;
  whole(map.size()).for_each([&](TilePos pos) {
    const TileTraits& tile = traits(map.at(pos).id);
    const double height = height_of(tile);
    if (height == 0 || !view.is_near(pos) || ++count > kMostBlocks) return;
    const int side = tile.kind == TileKind::House ? 1 : tile.side;
    const auto [shape, is_new] = numbers.try_emplace({side, height}, count);
    if (is_new) shapes += block_shape(shape->second, side, height);
    blocks += fmt::format(R"(<use href="#b{}" x="{}" y="{}" fill="#{:06x}"/>)", shape->second,
                          across(pos), down(pos),
                          tile.kind == TileKind::House ? 0xd9694a : building_colour(tile));
  });
  return count > kMostBlocks ? "" : fmt::format("<defs>{}</defs>{}", shapes, blocks);
}

std::string trees_in(const TileMap& map, const ViewBox& view) {
  std::string dots;
  int count = 0;
  whole(map.size()).for_each([&](TilePos pos) {
    if (traits(map.at(pos).id).kind == TileKind::Forest && view.is_near(pos) &&
        ++count <= kMostTrees)
      dots += fmt::format("M{} {}h0", across(pos), down(pos));
  });
  if (count > kMostTrees) return {};
  return fmt::format(R"(<defs><path id="trees" d="{}" stroke-linecap="round"/></defs>
<use href="#trees" y=".3" stroke="#37733a" stroke-width="2.3"/>
<use href="#trees" x="-.3" y="-.1" stroke="#6db552" stroke-width="1.4"/>)",
                     dots);
}

}  // namespace

std::string map_picture(const TileMap& map, bool is_sample) {
  const ViewBox view = view_of_buildings(map);
  const auto [width, height] = map.size();
  return data_url(
      "image/svg+xml",
      fmt::format(
          R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{:g} {:g} {:g} {:g}">
<pattern id="lit" width=".55" height="1.25" patternUnits="userSpaceOnUse">
<path d="M0 0h1v2H0z" fill="#f4eee2"/><path d="M.15 .35h.26v.55H.15z" fill="#7d9cba"/></pattern>
<pattern id="shaded" width=".55" height="1.25" patternUnits="userSpaceOnUse">
<path d="M0 0h1v2H0z" fill="#b3b1b8"/><path d="M.15 .35h.26v.55H.15z" fill="#4f6784"/></pattern>
<g transform="matrix(2 1 -2 1 0 0)"><path d="M0 {height}l{slab} {slab}h{width}V{slab}L{width} 0z" fill="#7d5a3c"/>
<image width="{width}" height="{height}" style="image-rendering:pixelated" href="{plan}"/></g>
{standing}</svg>)svg",
          view.left, view.top, view.width, view.height, fmt::arg("width", width),
          fmt::arg("height", height), fmt::arg("slab", kSlabDepth / 2),
          fmt::arg("plan", data_url("image/png", plan_as_png(map))),
          fmt::arg("standing", is_sample ? "" : trees_in(map, view) + blocks_in(map, view))));
}

}  // namespace borough::server
