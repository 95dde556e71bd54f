#pragma once

#include <QDeadlineTimer>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/desktop/game/pilot.hpp"
#include "client/desktop/panels/news.hpp"
#include "client/desktop/ui/preferences.hpp"

namespace borough::desktop {

// Brings a city's notices to the player: in the news, over the map, by sound and on the tour.
class Announcer {
 public:
  Announcer(NewsPanel& news, Toast& toast, Pilot& pilot, Preferences& preferences)
      : news_(news), toast_(toast), pilot_(pilot), preferences_(preferences) {}

  // In place of all the news so far, which may be of a future that was rolled back.
  void start_from(const std::vector<Notice>& recent);
  // For one that only goes into the news.
  void recall(const Notice& notice);
  void announce(const Notice& notice);

  void note_event(TilePos where) { latest_event_ = where; }
  void go_to_latest_event();

 private:
  bool would_nag(const Notice& notice);

  NewsPanel& news_;
  Toast& toast_;
  Pilot& pilot_;
  Preferences& preferences_;
  std::optional<TilePos> latest_event_;
  std::map<std::string, QDeadlineTimer> quiet_until_;  // By what was said.
  QDeadlineTimer next_chime_;
};

}  // namespace borough::desktop
