#pragma once

#include <cstdint>
#include <initializer_list>

namespace borough::art {

// Scatters whole numbers, so that looks can vary by place without any state.
constexpr std::uint32_t scatter(int a, int b = 0, int c = 0) {
  std::uint32_t bits = static_cast<std::uint32_t>(a) * 0x9e3779b1U +
                       static_cast<std::uint32_t>(b) * 0x85ebca77U +
                       static_cast<std::uint32_t>(c) * 0xc2b2ae3dU + 0x27d4eb2fU;
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
  bits = (bits ^ (bits >> 13)) * 0x297a2d39U;
  return bits ^ (bits >> 16);
}

// From 0 up to 1.
constexpr float share_of(std::uint32_t bits) { return static_cast<float>(bits & 0xffff) / 65536; }

// The choices that make one variant of a model.
class Dice {
 public:
  explicit constexpr Dice(std::uint32_t seed) : seed_(static_cast<int>(seed >> 1)) {}

  int below(int count) { return static_cast<int>(next() >> 8) % count; }
  bool one_in(int count) { return below(count) == 0; }
  double between(double low, double high) { return low + (high - low) * share_of(next()); }
  template <typename Value>
  Value among(std::initializer_list<Value> values) {
    return values.begin()[below(static_cast<int>(values.size()))];
  }

 private:
  std::uint32_t next() { return scatter(seed_, ++rolls_); }

  int seed_;
  int rolls_ = 0;
};

}  // namespace borough::art
