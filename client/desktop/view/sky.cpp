#include "client/desktop/view/sky.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "core/city/description.hpp"

namespace borough::view {
namespace {

struct Moment {
  int minute;
  Sky sky;
};

constexpr int minute_of(int hours, int minutes = 0) { return hours * 60 + minutes; }

// Bright enough to build by.
constexpr art::Rgb kMoonlight = 0x424c76;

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

// Every pixel of every frame comes through here, so it is written for the compiler to vectorise.
// Red and blue share one multiplication, with room between them for a carry.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(BOROUGH_NO_DISPATCH)
[[gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#endif
void light_row(Sky sky, const Pixel* __restrict by_day, const Glow* __restrict glows,
               Pixel* __restrict out, std::size_t count) {
  const std::uint32_t red = (sky.daylight >> 16 & 255) + 1;
  const std::uint32_t green = (sky.daylight >> 8 & 255) + 1;
  const std::uint32_t blue = (sky.daylight & 255) + 1;
  const auto dimmed = [=](Pixel pixel) {
    return ((pixel & 0xff0000) * red >> 8 & 0xff0000) | ((pixel & 0xff00) * green >> 8 & 0xff00) |
           (pixel & 0xff) * blue >> 8;
  };
  if (glows == nullptr) {
    for (std::size_t at = 0; at < count; ++at) out[at] = dimmed(by_day[at]) | kOpaque;
    return;
  }
  for (std::size_t at = 0; at < count; ++at) {
    const Pixel dim = dimmed(by_day[at]);
    const Glow glow = glows[at] >> 24 > sky.liveliness ? 0 : glows[at];
    const Pixel ends = (dim & 0xff00ff) + ((glow & 0xff00ff) * sky.lamps >> 8 & 0xff00ff);
    const Pixel middle = (dim & 0xff00) + ((glow & 0xff00) * sky.lamps >> 8 & 0xff00);
    const Pixel carries = (ends & 0x1000100) | (middle & 0x10000);
    out[at] = (ends & 0xff00ff) | (middle & 0xff00) | (carries - (carries >> 8)) | kOpaque;
  }
}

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
  if (is_full_day())
    std::ranges::copy(by_day, out);
  else
    light_row(*this, by_day.data(), glows, out, by_day.size());
}

}  // namespace borough::view
