// The parts of a city's screen that are about its neighbours.
#include "client/desktop/game/city_screen.hpp"
#include "client/desktop/game/region_sheet.hpp"
#include "client/desktop/ui/async.hpp"

namespace borough::desktop {

void CityScreen::connect_region() {
  if (!rules_.has_borders) return;
  shortcuts_.define("region", [this] {
    show_region(this, session_, [this](const std::string& id) { emit travel_wanted(id); });
  });
  if (session_.entry().role != client::Role::Owner) return;

  auto* timer = new QTimer(this);
  connect(timer, &QTimer::timeout, this, &CityScreen::look_for_offers);
  timer->start(std::chrono::seconds(5));
  look_for_offers();
}

void CityScreen::look_for_offers() {
  if (session_.state() != client::ConnectionState::Connected) return;
  session_.region({}, false, while_alive(this, [this](const Answer<client::Region>& region) {
                    if (!region) return;
                    for (const client::Border& border : region->borders) {
                      if (border.agreed || border.neighbour != session_.entry().id ||
                          !offers_told_.insert(border.city).second)
                        continue;
                      toast_->tell(Icon::Region, theme::kAccent,
                                   tr("%1 offers to be your neighbour. Press %2 to answer.")
                                       .arg(to_qt(region->city(border.city).name),
                                            preferences_.keys().key_text("region")));
                    }
                  }));
}

}  // namespace borough::desktop
