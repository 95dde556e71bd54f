#pragma once

#include "client/desktop/ui/widgets.hpp"
#include "client/session/session.hpp"

namespace borough::desktop {

// `host_for_friends`, if there is one, is offered where the link would work on this computer alone.
void show_invitation(QWidget* screen, client::Session& session, const client::CityEntry& city,
                     const Callback& host_for_friends = {});

}  // namespace borough::desktop
