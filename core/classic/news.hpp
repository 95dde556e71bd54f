#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/city/reports.hpp"

namespace borough::classic {

// Snapshots hold these numbers: only append.
enum class Subject : std::uint8_t {
  None,
  NeedResidential,
  NeedCommercial,
  NeedIndustrial,
  NeedRoads,
  NeedRail,
  NeedPlant,
  NeedStadium,
  NeedSeaport,
  NeedAirport,
  NeedFireStation,
  NeedPoliceStation,
  Outage,
  HeavyTax,
  RoadsUnderfunded,
  FireUnderfunded,
  PoliceUnderfunded,
  Pollution,
  Crime,
  Congestion,
  PowerShortage,
  Shortfall,
  Jam,
  Town,
  City,
  Capital,
  Metropolis,
  Megalopolis,
  ScenarioWon,
  ScenarioLost,
  Fire,
  Flood,
  Earthquake,
  Meltdown,
  Tornado,
  Monster,
  Explosion,
  PlaneCrash,
  HelicopterCrash,
  TrainCrash,
  Shipwreck,
};
inline constexpr std::size_t kSubjectCount = static_cast<std::size_t>(Subject::Shipwreck) + 1;

NoticeKind kind_of(Subject subject);

// Notices that wait to be read. They change nothing, and are not part of a city's state.
class News {
 public:
  // What goes on for a while, such as a power shortage, is told again only after a pause.
  void post(Subject subject, std::int64_t clock, std::optional<TilePos> where);
  std::vector<Notice> take();

 private:
  struct Item {
    Subject subject;
    std::int64_t clock;
    std::optional<TilePos> where;
  };

  std::vector<Item> unread_;
  std::array<std::int64_t, kSubjectCount> quiet_until_{};
};

}  // namespace borough::classic
