#pragma once

#include "client/desktop/ui/preferences.hpp"
#include "client/session/session.hpp"

class QWidget;

namespace borough::desktop {

// Offers a link that holds the whole city or its terrain, to copy or to save as a file.
void show_city_link(QWidget* screen, Preferences& preferences, client::Session& session,
                    const client::CityEntry& city);

}  // namespace borough::desktop
