#pragma once

#include "client/desktop/ui/key_map.hpp"

class QWidget;

namespace borough::desktop {

// A few short pages on how to play, which name the keys as they are now bound.
void show_guide(QWidget* screen, const KeyMap& keys);

}  // namespace borough::desktop
