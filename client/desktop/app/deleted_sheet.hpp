#pragma once

#include "client/desktop/ui/widgets.hpp"
#include "client/session/session.hpp"

namespace borough::desktop {

// Lists the player's deleted cities, each with a button that brings it back.
void show_deleted_cities(QWidget* screen, client::Session& session, const Callback& brought_back);

}  // namespace borough::desktop
