#pragma once

#include "client/desktop/ui/widgets.hpp"
#include "client/session/session.hpp"

// What the owner of the joined city can do about its players. The screen must not outlive the
// session.
namespace borough::desktop {

// As "Builder, muted".
QString standing_text(const client::Person& person);

// It opens a menu of the measures that can be taken.
QToolButton* make_moderation_button(QWidget* screen, client::Session& session,
                                    const client::Person& person,
                                    const client::Reply<client::Done>& taken);

void show_members(QWidget* screen, client::Session& session);
void show_city_rules(QWidget* screen, client::Session& session);

}  // namespace borough::desktop
