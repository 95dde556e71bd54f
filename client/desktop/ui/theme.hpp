#pragma once

#include <QColor>
#include <QFont>

namespace borough::desktop {

namespace theme {
inline constexpr QColor kWindow{0x11, 0x16, 0x1e};
inline constexpr QColor kSurface{0x1a, 0x21, 0x2c};
inline constexpr QColor kRaised{0x27, 0x31, 0x40};
inline constexpr QColor kLine{0x37, 0x44, 0x57};
inline constexpr QColor kText{0xee, 0xf2, 0xf7};
inline constexpr QColor kMuted{0x9d, 0xab, 0xbd};
inline constexpr QColor kAccent{0xff, 0xc5, 0x53};
inline constexpr QColor kGood{0x62, 0xd6, 0x9b};
inline constexpr QColor kBad{0xff, 0x80, 0x75};
inline constexpr QColor kInfo{0x6f, 0xb4, 0xff};

// The gap between floating cards, and between a card and the window's edge.
inline constexpr int kGap = 10;

QFont font(int pixel_size, QFont::Weight weight = QFont::Normal);
QColor with_alpha(QColor colour, int alpha);
}  // namespace theme

// Styles the whole application.
void apply_theme();

}  // namespace borough::desktop
