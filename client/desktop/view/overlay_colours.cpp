#include "client/desktop/view/overlay_colours.hpp"

#include <algorithm>
#include <array>

#include "client/desktop/art/colour.hpp"

namespace borough::view {
namespace {

using Ramp = std::array<art::Rgb, 5>;

constexpr Ramp kWorseRamp{0xfff6c4, 0xfdc35a, 0xf07a2e, 0xc42a3a, 0x5e0f45};
// Its low end is warm, since green would read as healthy.
constexpr Ramp kBetterRamp{0xffe9a0, 0xffa860, 0xb08cb0, 0x3f6fb8, 0x1c2a7a};
constexpr Ramp kSignedRamp{0xffe05a, 0xe6c58a, 0xa8a8a8, 0x3f86b8, 0x14307e};
constexpr Ramp kCategoryRamp{0xffe45e, 0x63d0b0, 0xf2643c, 0x7c46b4, 0x28306e};

QColor along(const Ramp& ramp, int step, int steps) {
  const int place = 4 * 256 * step / steps;
  const int stop = std::min(place / 256, 3);
  return QColor::fromRgb(art::blend(ramp[stop], ramp[stop + 1], place - stop * 256));
}

}  // namespace

QColor overlay_colour(const OverlaySpec& spec, std::uint8_t value) {
  if (spec.scale == OverlayScale::Signed) return along(kSignedRamp, value, 255);
  if (value == 0) return Qt::transparent;
  if (spec.scale == OverlayScale::Categories) {
    const int last = std::max(static_cast<int>(spec.legend.size()) - 1, 1);
    return along(kCategoryRamp, std::min(value - 1, last), last);
  }
  return along(spec.scale == OverlayScale::MoreIsWorse ? kWorseRamp : kBetterRamp, value, 255);
}

}  // namespace borough::view
