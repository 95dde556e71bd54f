// The parts of a city's screen that are about its neighbours.
#include "client/desktop/game/border_signs.hpp"
#include "client/desktop/game/city_screen.hpp"
#include "client/desktop/game/region_sheet.hpp"

namespace borough::desktop {

void CityScreen::connect_region() {
  if (!rules_.has_borders) return;
  shortcuts_.define("region", [this] {
    show_region(this, session_, [this](const std::string& id) { emit travel_wanted(id); });
  });
  connect(new BorderSigns(session_, *map_, camera()), &BorderSigns::offered, this,
          [this](const QString& name) {
            toast_->tell(Icon::Region, theme::kAccent,
                         tr("%1 offers to be your neighbour. Press %2 to answer.")
                             .arg(name, preferences_.keys().key_text("region")));
          });
}

}  // namespace borough::desktop
