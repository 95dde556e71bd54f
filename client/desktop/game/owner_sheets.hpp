#pragma once

#include <functional>

#include "client/desktop/ui/widgets.hpp"
#include "client/session/session.hpp"

// What the owner of the joined city can do about its players. The screen must not outlive the
// session.
namespace borough::desktop {

// As "Builder, muted".
QString standing_text(const client::Person& person, const client::Policy& policy);

// What the screen does when the owner wants to take back a player's changes.
using OfferRevert = std::function<void(const client::Person&)>;

// For a button in one's own row, so that the columns of a list of people stay in line.
void hide_in_place(QWidget* button);

// It opens a menu of the measures that can be taken.
QToolButton* make_moderation_button(QWidget* screen, client::Session& session,
                                    const client::Person& person,
                                    const client::Reply<client::Done>& taken,
                                    const OfferRevert& offer_revert);

void show_members(QWidget* screen, client::Session& session, const OfferRevert& offer_revert);
void show_city_rules(QWidget* screen, client::Session& session);

}  // namespace borough::desktop
