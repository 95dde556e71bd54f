#include "core/classic/news.hpp"

#include <string_view>

#include "core/classic/calendar.hpp"

namespace borough::classic {
namespace {

constexpr std::size_t kMaxUnread = 16;

struct Wording {
  NoticeKind kind;
  std::string_view name, text;
  int quiet_ticks = 0;
};

// In the order of Subject.
constexpr auto kWordings = [] {
  using enum NoticeKind;
  return std::array<Wording, kSubjectCount>{{
      {Advice, "", ""},
      {Advice, "need_residential", "People want somewhere to live. Zone more homes."},
      {Advice, "need_commercial", "There are too few shops and offices. Zone more commerce."},
      {Advice, "need_industrial", "There is too little work. Zone more industry."},
      {Advice, "need_roads", "The city has outgrown its roads."},
      {Advice, "need_rail", "A city of this size would gain from more railway."},
      {Warning, "need_plant", "Nothing will grow until there is a power plant."},
      {Warning, "need_stadium", "No more people will come until there is a stadium."},
      {Warning, "need_seaport", "Industry will not grow until there is a seaport."},
      {Warning, "need_airport", "Commerce will not grow until there is an airport."},
      {Advice, "need_fire_station", "The city has no fire station."},
      {Advice, "need_police_station", "The city has no police station."},
      {Warning, "outage", "Much of the city is dark. The power overlay shows where."},
      {Advice, "heavy_tax", "The tax rate is driving people away."},
      {Warning, "roads_underfunded", "Roads are crumbling for lack of upkeep."},
      {Advice, "fire_underfunded", "The fire service is short of money."},
      {Advice, "police_underfunded", "The police are short of money."},
      {Warning, "pollution", "The air is foul. Keep industry and traffic away from homes."},
      {Warning, "crime", "Crime is out of hand. Build police stations."},
      {Warning, "congestion", "The roads are choked. Rail takes trips without the traffic."},
      {Warning, "power_shortage", "The plants cannot meet demand. Build another.", kTicksPerYear},
      {Warning, "shortfall", "The city could not pay its bills this year."},
      {Advice, "jam", "The traffic helicopter has spotted a jam.", 2 * kTicksPerYear},
      {Milestone, "town", "2,000 people: the village has become a town."},
      {Milestone, "city", "10,000 people: the town has become a city."},
      {Milestone, "capital", "50,000 people: the city has become a capital."},
      {Milestone, "metropolis", "100,000 people: the capital has become a metropolis."},
      {Milestone, "megalopolis", "500,000 people: the metropolis has become a megalopolis."},
      {Milestone, "scenario_won", "The goal is met, and the scenario is won. Play on if you like."},
      {Milestone, "scenario_lost", "Time is up, and the goal is not met. Play on if you like."},
      {Disaster, "fire", "A fire has broken out."},
      {Disaster, "flood", "The water is over its banks."},
      {Disaster, "earthquake", "An earthquake has shaken the city."},
      {Disaster, "meltdown", "A nuclear plant has melted down."},
      {Disaster, "tornado", "A tornado has touched down."},
      {Disaster, "monster", "Something huge is walking toward the smog."},
      {Disaster, "explosion", "There has been an explosion.", 2 * kTicksPerMonth},
      {Disaster, "plane_crash", "A plane has crashed."},
      {Disaster, "helicopter_crash", "The helicopter has crashed."},
      {Disaster, "train_crash", "A train has been wrecked."},
      {Disaster, "shipwreck", "A ship has been wrecked."},
  }};
}();

const Wording& wording_of(Subject subject) { return kWordings[static_cast<std::size_t>(subject)]; }

}  // namespace

NoticeKind kind_of(Subject subject) { return wording_of(subject).kind; }

void News::post(Subject subject, std::int64_t clock, std::optional<TilePos> where) {
  std::int64_t& quiet_until = quiet_until_[static_cast<std::size_t>(subject)];
  if (clock < quiet_until) return;
  quiet_until = clock + wording_of(subject).quiet_ticks;
  if (unread_.size() == kMaxUnread) unread_.erase(unread_.begin());
  unread_.push_back({subject, clock, where});
}

std::vector<Notice> News::take() {
  std::vector<Notice> notices;
  for (const Item& item : unread_) {
    const Wording& wording = wording_of(item.subject);
    notices.push_back({wording.kind, std::string(wording.name), std::string(wording.text),
                       month_at(item.clock), item.where});
  }
  unread_.clear();
  return notices;
}

}  // namespace borough::classic
