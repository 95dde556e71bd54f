#pragma once

#include "client/desktop/ui/preferences.hpp"
#include "client/session/session.hpp"

class QWidget;

// For a teacher. The screen must not outlive the session.
namespace borough::desktop {

// Asks for the groups, makes a copy of the town for each, and lists their invites.
void offer_group_copies(QWidget* screen, client::Session& session, const client::CityEntry& town);

// Of the towns whose names contain `search`, kept fresh while it is shown.
void show_lesson_table(QWidget* screen, Preferences& preferences, client::Session& session,
                       const std::string& search);

}  // namespace borough::desktop
