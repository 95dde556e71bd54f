#include "client/desktop/view/sky.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "core/city/description.hpp"

namespace borough::view {
namespace {

struct Moment {
  int minute;
  Sky sky;
};

constexpr int minute_of(int hours, int minutes = 0) { return hours * 60 + minutes; }

// Bright enough to build by.
constexpr art::Rgb kMoonlight = 0x424e82;

constexpr std::array<Moment, 14> kMoments{{
    {minute_of(0), {kMoonlight, 256, 150}},
    {minute_of(2), {kMoonlight, 256, 80}},
    {minute_of(4), {kMoonlight, 256, 80}},
    {minute_of(4, 45), {0x706a9e, 256, 130}},
    {minute_of(5, 20), {0xdcaaa4, 140, 120}},
    {minute_of(5, 55), {0xffe8d0, 0, 40}},
    {minute_of(7), {}},
    {minute_of(17), {}},
    {minute_of(18, 10), {0xffdcac, 0, 10}},
    {minute_of(19), {0xe0a08c, 170, 70}},
    {minute_of(19, 40), {0x7c6ca0, 256, 150}},
    {minute_of(20, 30), {kMoonlight, 256, kLiveliest}},
    {minute_of(22, 30), {kMoonlight, 256, kLiveliest}},
    {kMinutesPerDay, {kMoonlight, 256, 150}},
}};

// The compiler makes vector code of whole blocks.
constexpr std::size_t kBlockPixels = 16, kBlockBytes = kBlockPixels * sizeof(Pixel);
using Block = std::array<Pixel, kBlockPixels>;
using BlockBytes = std::array<std::uint8_t, kBlockBytes>;

}  // namespace

Sky Sky::at(int minute_of_day) {
  const int minute = std::clamp(minute_of_day, 0, kMinutesPerDay - 1);
  const auto* const next = std::ranges::upper_bound(kMoments, minute, {}, &Moment::minute);
  const auto& [since, from] = *(next - 1);
  const auto share = static_cast<std::uint32_t>(256 * (minute - since) / (next->minute - since));
  const auto between = [share](std::uint32_t a, std::uint32_t b) {
    return (a * (256 - share) + b * share) / 256;
  };
  return {art::blend(from.daylight, next->sky.daylight, share),
          between(from.lamps, next->sky.lamps), between(from.liveliness, next->sky.liveliness)};
}

void Sky::light(std::span<const Pixel> by_day, const Glow* glows, Pixel* out) const {
  if (is_full_day()) {
    std::ranges::copy(by_day, out);
    return;
  }
  Block tint;
  tint.fill(daylight | kOpaque);
  const auto shares = std::bit_cast<BlockBytes>(tint);
  const auto lamp_share = static_cast<std::uint16_t>(lamps);
  const auto lively = static_cast<int>(liveliness);
  const auto light_block = [&](std::size_t first, std::size_t count) {
    BlockBytes bytes{};
    Block given{};
    std::memcpy(bytes.data(), &by_day[first], count * sizeof(Pixel));
    if (glows != nullptr) std::memcpy(given.data(), glows + first, count * sizeof(Glow));
    for (Glow& glow : given) glow = static_cast<int>(glow >> 24) > lively ? 0 : glow;
    const auto added = std::bit_cast<BlockBytes>(given);
    for (std::size_t at = 0; at < kBlockBytes; ++at) {
      const auto dimmed = static_cast<std::uint16_t>(bytes[at] * (shares[at] + 1));
      const auto lit = static_cast<std::uint16_t>(added[at] * lamp_share);
      bytes[at] = static_cast<std::uint8_t>(
          std::min(static_cast<std::int16_t>((dimmed >> 8) + (lit >> 8)), std::int16_t{255}));
    }
    std::memcpy(out + first, bytes.data(), count * sizeof(Pixel));
  };
  const std::size_t rest = by_day.size() % kBlockPixels;
  for (std::size_t first = 0; first + rest < by_day.size(); first += kBlockPixels)
    light_block(first, kBlockPixels);
  if (rest > 0) light_block(by_day.size() - rest, rest);
}

}  // namespace borough::view
