#pragma once

#include <array>
#include <cmath>
#include <numbers>

namespace borough::art {

inline constexpr float kPi = std::numbers::pi_v<float>;

struct Vec2 {
  float x = 0, y = 0;
  bool operator==(const Vec2&) const = default;
};

// In tiles: x east, y south, z up.
struct Vec3 {
  float x = 0, y = 0, z = 0;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, float by) { return {a.x * by, a.y * by}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, float by) { return {a.x * by, a.y * by, a.z * by}; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec2 unit(Vec2 a) { return a * (1 / length(a)); }
inline Vec3 unit(Vec3 a) { return a * (1 / length(a)); }

template <typename Value>
constexpr Value between(Value from, Value to, float share) {
  return from + (to - from) * share;
}

// The shares of a cell and its two neighbours in a smooth curve, at a place from 0 to 1 across it.
constexpr std::array<float, 3> spline_weights(float place) {
  const float before = (1 - place) * (1 - place) / 2;
  const float after = place * place / 2;
  return {before, 1 - before - after, after};
}

constexpr Vec3 lifted(Vec2 ground, float z) { return {ground.x, ground.y, z}; }
constexpr Vec2 ground_of(Vec3 point) { return {point.x, point.y}; }
constexpr Vec2 right_of(Vec2 direction) { return {-direction.y, direction.x}; }

// Angles run clockwise from east, seen from above.
inline Vec2 direction_at(float angle) { return {std::cos(angle), std::sin(angle)}; }
// Turns a point about the origin so that east comes to lie along a unit direction.
constexpr Vec2 turned(Vec2 point, Vec2 east) { return east * point.x + right_of(east) * point.y; }

}  // namespace borough::art
