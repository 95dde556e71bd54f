#include "client/desktop/view/land.hpp"

#include <array>

#include "client/desktop/art/dice.hpp"

namespace borough::view {
namespace {

using art::blend;
using art::mix;

constexpr int kNoiseSide = 64;

// Each entry holds the four corners of its square.
constexpr auto kNoise = [] {
  std::array<std::uint32_t, std::size_t{kNoiseSide} * kNoiseSide> table{};
  const auto at = [](int x, int y) { return art::scatter(x % kNoiseSide, y % kNoiseSide) & 255; };
  for (int y = 0; y < kNoiseSide; ++y)
    for (int x = 0; x < kNoiseSide; ++x)
      table[y * kNoiseSide + x] =
          at(x, y) | at(x + 1, y) << 8 | at(x, y + 1) << 16 | at(x + 1, y + 1) << 24;
  return table;
}();

constexpr float kWaterline = 0.5F, kBeachLine = 0.3F;
constexpr Rgb kShallows = 0x62c6d8, kFloodWater = 0x7fa3a0;

// A spline over the tiles, which rounds off the steps of a shore.
float wetness_at(const Grid<Soil>& soils, Vec2 ground) {
  const int x = floor_of(ground.x);
  const int y = floor_of(ground.y);
  const auto across = art::spline_weights(ground.x - static_cast<float>(x));
  const auto down = art::spline_weights(ground.y - static_cast<float>(y));
  float wetness = 0;
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j)
      wetness +=
          across[i] * down[j] *
          static_cast<float>(amount_of(Quality::Wet, nearest_cell(soils, x + i - 1, y + j - 1)));
  return wetness / 255;
}

Rgb grass_colour(Soil soil, Vec2 ground, float tile_width) {
  std::uint32_t patches = noise_at(ground * 0.17F) * 3 + noise_at(turned(ground, {0.8F, 0.6F}));
  if (tile_width > 40) patches = (patches * 7 + noise_at(ground * 11) * 4) / 8;
  const Rgb meadow = blend(0x7ab556, 0xa9cc6c, patches / 4);
  return blend(meadow, 0x5b9648, amount_of(Quality::Wooded, soil) * 3 / 4);
}

Rgb water_colour(Soil soil, Vec2 ground) {
  const Rgb open = blend(0x2f86c6, 0x3c9ad2, noise_at(turned(ground, {0.24F, 0.18F})));
  const Rgb clear = blend(0x4cb2d8, open, amount_of(Quality::Deep, soil));
  return blend(clear, kFloodWater, amount_of(Quality::Muddy, soil));
}

}  // namespace

std::uint32_t noise_at(Vec2 point) {
  const int x = static_cast<int>(point.x * 256);
  const int y = static_cast<int>(point.y * 256);
  const std::uint32_t corners =
      kNoise[(y >> 8 & (kNoiseSide - 1)) * kNoiseSide + (x >> 8 & (kNoiseSide - 1))];
  const std::uint32_t rows = blend(corners, corners >> 8, x & 255);
  return blend(rows, rows >> 16, y & 255) & 255;
}

Rgb land_colour(const Grid<Soil>& soils, Vec2 ground, float tile_width) {
  const Soil soil = blended_cell(soils, ground);
  if (amount_of(Quality::Wet, soil) == 0) return grass_colour(soil, ground, tile_width);
  if (amount_of(Quality::Wet, soil) == 255) return water_colour(soil, ground);

  const float ripple = (static_cast<float>(noise_at(ground * 1.9F)) - 128) / 2600;
  const float wetness = wetness_at(soils, ground) + ripple;
  // The share of this pixel that lies beyond a line of equal wetness.
  const auto past = [&](float line) { return (wetness - line) * tile_width * 0.45F + 0.5F; };
  const std::uint32_t mud = std::min(amount_of(Quality::Muddy, soil) * 3, 256U);

  const Rgb sand = blend(mix(0xf0e2b0, 0xd9c590, (wetness - 0.4F) * 10), 0x8a7d58, mud);
  const Rgb bank = mix(grass_colour(soil, ground, tile_width), sand, past(kBeachLine + ripple));
  const Rgb shallows = mix(blend(kShallows, kFloodWater, mud), water_colour(soil, ground),
                           (wetness - kWaterline) * 2.6F);
  const Rgb surf =
      mix(art::lighter(shallows, 0.7F), shallows, past(kWaterline + 0.045F + ripple / 2));
  return mix(bank, surf, past(kWaterline));
}

Rgb cliff_colour(const Grid<Soil>& soils, Vec2 ground, float depth) {
  const float wetness = wetness_at(soils, ground);
  const float bed = (wetness - kWaterline) * 1.5F;
  if (depth < bed) return mix(kShallows, 0x1f62a8, depth * 1.5F + 0.2F);
  if (depth < bed + 0.2F && wetness > kBeachLine) return 0xe0cb94;
  if (depth < 0.1F) return 0x6fa84e;

  constexpr std::array<Rgb, 6> kStrata{0x7c5638, 0x9c7048, 0xb58a58, 0x96704e, 0x8a8078, 0x6c6a6c};
  const float along = ground.x + ground.y;
  const float wave = static_cast<float>(noise_at({along * 0.5F, depth * 1.5F})) / 255;
  const float layer = std::clamp(depth * 3.4F + wave - 0.6F, 0.F, 4.99F);
  const int index = floor_of(layer);
  const Rgb stratum =
      mix(kStrata[index], kStrata[index + 1], (layer - static_cast<float>(index) - 0.85F) * 7);
  return blend(stratum, 0x40342c, noise_at({along * 5, depth * 14}) / 7);
}

}  // namespace borough::view
