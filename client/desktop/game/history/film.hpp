#pragma once

#include <QString>

#include "client/desktop/ui/preferences.hpp"
#include "client/desktop/ui/widgets.hpp"
#include "client/session/session.hpp"

namespace borough::desktop {

// Asks where, and saves the joined city's life as an animated WebP picture.
void export_time_lapse(QWidget* screen, Preferences& preferences, client::Session& session,
                       const client::Timeline& timeline, int rotation, const Callback& saved);

}  // namespace borough::desktop
