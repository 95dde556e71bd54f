#include "server/net/map_picture.hpp"

#include <cstdint>
#include <vector>

#include <openssl/evp.h>
#include <png.h>

#include "core/world/catalogue.hpp"

namespace borough::server {
namespace {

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
    case TileKind::House: return 0xeda07e;
    case TileKind::Building: return building_colour(tile);
    default: return 0x94826e;
  }
}

}  // namespace

std::string map_picture(const TileMap& map) {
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
  std::vector<unsigned char> png(size);
  if (png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
    return {};
  std::string base64(4 * (size / 3 + 1) + 1, '\0');
  base64.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(base64.data()), png.data(),
                                static_cast<int>(size)));
  return "data:image/png;base64," + base64;
}

}  // namespace borough::server
