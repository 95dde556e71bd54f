#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "client/desktop/art/colour.hpp"
#include "client/desktop/art/geometry.hpp"

namespace borough::art {

// A grid of rectangles over a face: windows, planks, stripes or a crowd. A face has a whole
// number of cells each way.
struct Pattern {
  Rgb colour = 0;
  Vec2 cell{};        // In tiles, along the face's first edge and across it. 0 spans the face.
  Vec2 fill{};        // The share of a cell that its rectangle takes. 0 for no pattern.
  Rgb other = 0;      // If set, each rectangle leans towards it by chance.
  bool sunk = false;  // The wall shades the top of each rectangle.
};

struct Material {
  // Most materials are a plain colour, and a model reads best if it can just name one.
  constexpr Material(Rgb plain = 0, Pattern over = {})  // NOLINT(google-explicit-constructor)
      : colour(plain), pattern(over) {}

  Rgb colour;
  Pattern pattern;
  bool glows = false;  // Neither light nor shade changes it.
  // What it gives off after dark: its pattern's rectangles do, if it has any.
  Rgb night = 0;
  bool rooms = false;  // Each rectangle is lit or not by chance, and by the hour.
};

// Flat and convex, and seen only from the side on which its corners run clockwise on a map.
// A triangle repeats its last corner.
struct Face {
  std::array<Vec3, 4> corners{};
  Material material{};

  Vec3 normal() const { return unit(cross(corners[2] - corners[0], corners[3] - corners[1])); }
};

struct Ball {
  Vec3 centre{};
  float radius = 0;
  Rgb colour = 0;
  bool leafy = false;
};

// A round rod, too thin to need faces.
struct Rod {
  Vec3 from{}, to{};
  float width = 0;
  Rgb colour = 0;
};

enum class Plume : std::uint8_t { Smoke, Steam, Spray, Beacon };

// Where something rises from a model or flashes on it.
struct Vent {
  Vec3 at{};
  Plume plume{};
  float size = 0;
};

// It shines after dark. Sizes are in tiles, and either may be 0.
struct Lamp {
  Vec3 at{};
  Rgb colour = 0;
  float reach = 0, bulb = 0;
};

// No model is taller, or reaches further from its origin along an axis, in tiles.
inline constexpr float kMaxModelHeight = 12, kMaxModelReach = 3.25F;

// Its origin is on the ground, in the middle of its plot. Its front faces south.
struct Model {
  std::vector<Face> faces{};
  std::vector<Ball> balls{};
  std::vector<Rod> rods{};
  std::vector<Vent> vents{};
  std::vector<Lamp> lamps{};
  float height = 0;
  float reach = 0;
  float lit_reach = 0;  // With the light of its lamps.

  // Sets the height and the reaches.
  void measure();
};

}  // namespace borough::art
