#include "core/classic/hosting/overlays.hpp"

#include <algorithm>

namespace borough::classic {
namespace {

using Bytes = Grid<std::uint8_t>;

Bytes draw_power(const City& city) {
  Bytes power(city.land.size());
  std::ranges::transform(city.land.map().flags(), power.cells().begin(), [](TileFlags flags) {
    const Tile tile{.flags = flags};
    const std::uint8_t category = tile.has(kPowered) ? 1 : 2;
    return tile.has(kConducts) ? category : std::uint8_t{0};
  });
  return power;
}

template <FineLayer Maps::* Shown>
Bytes draw_fine(const City& city) {
  return static_cast<const Bytes&>(city.maps.*Shown);
}

template <CoarseLayer Maps::* Shown, int Zero>
Bytes draw_coarse(const City& city) {
  const CoarseLayer& layer = city.maps.*Shown;
  Bytes bytes(layer.size());
  std::ranges::transform(layer.cells(), bytes.cells().begin(), [](std::int32_t value) {
    return static_cast<std::uint8_t>(std::clamp(value + Zero, 0, 255));
  });
  return bytes;
}

}  // namespace

const std::vector<Overlay>& overlay_table() {
  using enum OverlayScale;
  constexpr int kFine = FineLayer::kBlockSide;
  constexpr int kCoarse = CoarseLayer::kBlockSide;
  static const std::vector<Overlay> table{
      {{"power", "Power", 1, Categories, {"Powered", "No power"}}, draw_power},
      {{"traffic", "Traffic", kFine, MoreIsWorse, {"Quiet", "Jammed"}}, draw_fine<&Maps::traffic>},
      {{"pollution", "Pollution", kFine, MoreIsWorse, {"Clean", "Foul"}},
       draw_fine<&Maps::pollution>},
      {{"land_value", "Land value", kFine, MoreIsBetter, {"Cheap", "Dear"}},
       draw_fine<&Maps::land_value>},
      {{"crime", "Crime", kFine, MoreIsWorse, {"Safe", "Lawless"}}, draw_fine<&Maps::crime>},
      {{"density", "Density", kFine, MoreIsBetter, {"Sparse", "Crowded"}},
       draw_fine<&Maps::density>},
      {{"growth", "Growth", kCoarse, Signed, {"Shrinking", "Steady", "Growing"}},
       draw_coarse<&Maps::growth, 128>},
      {{"police", "Police cover", kCoarse, MoreIsBetter, {"None", "Strong"}},
       draw_coarse<&Maps::police, 0>},
      {{"fire", "Fire cover", kCoarse, MoreIsBetter, {"None", "Strong"}},
       draw_coarse<&Maps::fire, 0>},
  };
  return table;
}

}  // namespace borough::classic
