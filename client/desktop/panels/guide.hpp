#pragma once

#include <cstdint>

#include "client/desktop/ui/key_map.hpp"

class QWidget;

namespace borough::desktop {

// A few short pages on how to play, which name the keys as they are now bound. A town has its
// lessons instead of the pages on cities, whose advice would be wrong there.
enum class GuideFor : std::uint8_t { City, Town };
void show_guide(QWidget* screen, const KeyMap& keys, GuideFor place = GuideFor::City);

}  // namespace borough::desktop
