#pragma once

#include <QWidget>

#include "client/desktop/ui/preferences.hpp"

namespace borough::desktop {

// Puts a window that is not yet shown where it last was, and notes where it is when the program
// ends.
void place_window(QWidget& window, Preferences& preferences);
void toggle_full_screen(QWidget& window);

}  // namespace borough::desktop
