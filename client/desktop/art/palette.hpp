#pragma once

#include "client/desktop/art/model.hpp"
#include "core/world/catalogue.hpp"

namespace borough::art {

inline constexpr Rgb kAsphalt = 0x565b66, kPavement = 0xd2cfc6, kConcrete = 0xbdbab2;
inline constexpr Rgb kLawn = 0x8ccb62, kHedge = 0x4a8f45, kGravel = 0xb5a68c, kPool = 0x58cbe8;
inline constexpr Rgb kWhite = 0xf7f5ef, kCream = 0xf2e3c2, kBrick = 0xbc634a, kTimber = 0x7d5a3c;
inline constexpr Rgb kSteel = 0x9aa4ae, kIron = 0x3f444d, kSlate = 0x66707f, kTerracotta = 0xd5683f;
inline constexpr Rgb kRed = 0xdf3d34, kYellow = 0xf7c531, kBlue = 0x2f6fce, kGold = 0xe9bd55;
inline constexpr Rgb kLanePaint = 0xeeeeea, kCentrePaint = 0xf2cf55;
inline constexpr Rgb kGlass = 0x3b5f86, kSkyInGlass = 0xa6d4ee;

// What marks a kind of building on maps, signs and ruins.
constexpr Rgb colour_of(Building building) {
  switch (building) {
    case Building::Residential: return 0x35b34f;
    case Building::Commercial: return 0x3c82ea;
    case Building::Industrial: return 0xf0b422;
    case Building::Hospital: return 0xffffff;
    case Building::Church: return 0xd9c7ee;
    case Building::Seaport: return 0x1d5a78;
    case Building::Airport: return 0xb9bec8;
    case Building::CoalPlant:
    case Building::NuclearPlant: return 0xe8792a;
    case Building::FireStation: return kRed;
    case Building::PoliceStation: return 0x24389a;
    case Building::Stadium:
    case Building::FullStadium: return 0xb455c8;
    case Building::None: break;
  }
  return kConcrete;
}

inline constexpr float kStorey = 0.27F;

inline constexpr Rgb kHomeLight = 0xffb84c, kOfficeLight = 0xffd878, kStreetLight = 0xffb060;
inline constexpr Rgb kFloodlight = 0xe8f0ff;

// All night long.
constexpr Material lit_up(Material material, Rgb light) {
  material.night = light;
  material.rooms = false;
  return material;
}
constexpr Material lived_in(Material material, Rgb light) {
  material.night = light;
  material.rooms = true;
  return material;
}
constexpr Material windows(Rgb wall, float bay = 0.26F, Vec2 fill = {0.5F, 0.54F}) {
  return lived_in({wall, {kGlass, {bay, kStorey}, fill, kSkyInGlass, true}}, kHomeLight);
}
constexpr Material curtain_wall(Rgb frame, Rgb glass, Vec2 fill = {0.88F, 0.8F}) {
  // The more glass, the dimmer, so that no tower outshines the rest.
  return lived_in({frame, {glass, {0.2F, kStorey}, fill, lighter(glass, 0.42F)}},
                  mix(mix(kOfficeLight, glass, 0.08F), 0, fill.x * fill.y * 0.25F));
}
// Lines across a face's first edge, and along it.
constexpr Material ribbed(Rgb colour, float pitch = 0.09F) {
  return {colour, {darker(colour, 0.17F), {pitch, 0}, {0.35F, 1}}};
}
constexpr Material coursed(Rgb colour, float pitch = 0.075F) {
  return {colour, {darker(colour, 0.18F), {0, pitch}, {1, 0.3F}}};
}
constexpr Material paved(Rgb colour, float slab = 0.25F) {
  return {darker(colour, 0.1F), {colour, {slab, slab}, {0.93F, 0.93F}, lighter(colour, 0.2F)}};
}
constexpr Material mown(Rgb colour = kLawn) {
  return {colour, {darker(colour, 0.06F), {0.4F, 0}, {0.5F, 1}}};
}
constexpr Material glowing(Rgb colour) {
  Material material(colour);
  material.glows = true;
  material.night = mix(colour, 0, 0.2F);
  return material;
}

}  // namespace borough::art
