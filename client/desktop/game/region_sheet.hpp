#pragma once

#include <QWidget>
#include <functional>
#include <string>

#include "client/session/session.hpp"

namespace borough::desktop {

// The joined city among its neighbours. `travel` gets the id of one that the player wants to enter.
void show_region(QWidget* screen, client::Session& session,
                 std::function<void(const std::string&)> travel);

}  // namespace borough::desktop
