#pragma once

#include "client/desktop/ui/preferences.hpp"
#include "client/desktop/ui/widgets.hpp"
#include "client/session/session.hpp"

// The ways that a city leaves the window: as a file or a picture. Failures are shown on
// the screen, which must not outlive the session.
namespace borough::desktop {

void export_city(QWidget* screen, Preferences& preferences, client::Session& session,
                 const client::CityEntry& city, const std::string& format, const Callback& saved);

void save_city_picture(QWidget* screen, Preferences& preferences, const QString& city_name,
                       const client::Replica& city, int rotation, const Callback& saved);

}  // namespace borough::desktop
