#include "core/classic/hosting/snapshot.hpp"

#include <algorithm>
#include <utility>

#include "core/classic/hosting/description.hpp"
#include "core/classic/hosting/soundness.hpp"
#include "core/snapshot/members.hpp"

namespace borough {

BOROUGH_MEMBERS(CityFile::History, it.monthly, it.yearly);
BOROUGH_MEMBERS(classic::Time, it.frame, it.rule_frame, it.step, it.clock);
BOROUGH_MEMBERS(classic::Settings, it.speed, it.level, it.auto_bulldoze, it.disasters, it.attended);
BOROUGH_MEMBERS(classic::Averages, it.land_value, it.pollution, it.crime);
BOROUGH_MEMBERS(classic::Census, it.zones, it.population, it.buildings, it.centres, it.powered,
                it.roads, it.rails, it.fires);
BOROUGH_MEMBERS(classic::Demand, it.valves, it.capped);
BOROUGH_MEMBERS(classic::Budget, it.funds, it.tax, it.funding, it.requests, it.effects,
                it.cash_flow);
BOROUGH_MEMBERS(classic::Evaluation, it.score, it.approval, it.city_class, it.population, it.change,
                it.assessed_value, it.average_traffic, it.votes);
BOROUGH_MEMBERS(classic::Advisor, it.last_urgent, it.last_milestone, it.last_population);
BOROUGH_MEMBERS(classic::ScenarioState, it.number, it.verdict);
BOROUGH_MEMBERS(classic::History, it.records, it.crime_trend, it.pollution_trend);
BOROUGH_MEMBERS(classic::Point, it.x, it.y);
BOROUGH_MEMBERS(classic::Train, it.id, it.at, it.heading, it.frames_left, it.halted);
BOROUGH_MEMBERS(classic::Ship, it.id, it.at, it.heading, it.course, it.came_from, it.frames_left);
BOROUGH_MEMBERS(classic::Plane, it.id, it.at, it.heading, it.goal);
BOROUGH_MEMBERS(classic::Helicopter, it.id, it.at, it.heading, it.goal, it.home, it.patrol_frames,
                it.quiet_frames);
BOROUGH_MEMBERS(classic::Tornado, it.id, it.at, it.fragile_frames);
BOROUGH_MEMBERS(classic::Monster, it.id, it.at, it.heading, it.goal, it.fragile_frames,
                it.returning, it.standing);
BOROUGH_MEMBERS(classic::Explosion, it.id, it.at, it.frames_left);
BOROUGH_MEMBERS(classic::Movers, it.train, it.ship, it.plane, it.helicopter, it.tornado, it.monster,
                it.explosions, it.last_id);

}  // namespace borough

namespace borough::classic {
namespace {

void transfer_land(auto& archive, auto& map, auto& lit) {
  archive("tile_ids", map.ids());
  archive("tile_flags", map.flags());
  archive("lit", lit.words());
}

void transfer_maps(auto& archive, auto& maps) {
  archive("density", maps.density.cells());
  archive("traffic", maps.traffic.cells());
  archive("pollution", maps.pollution.cells());
  archive("land_value", maps.land_value.cells());
  archive("crime", maps.crime.cells());
  archive("terrain", maps.terrain.cells());
  archive("police_stations", maps.police_stations.cells());
  archive("fire_stations", maps.fire_stations.cells());
  archive("police", maps.police.cells());
  archive("fire", maps.fire.cells());
  archive("commerce", maps.commerce.cells());
  archive("growth", maps.growth.cells());
  archive("centre", maps.centre);
  archive("pollution_peak", maps.pollution_peak);
  archive("averages", maps.averages);
}

void transfer_the_rest(auto& archive, auto& city) {
  transfer_maps(archive, city.maps);
  archive("time", city.time);
  archive("settings", city.settings);
  archive("random", city.random.state());
  archive("census", city.census);
  archive("counting", city.counting);
  archive("plants", city.plants);
  archive("total_population", city.total_population);
  archive("hospitals", city.hospitals);
  archive("churches", city.churches);
  archive("demand", city.demand);
  archive("budget", city.budget);
  archive("evaluation", city.evaluation);
  archive("advisor", city.advisor);
  archive("flood_timer", city.flood_timer);
  archive("movers", city.movers);
  archive("scenario", city.scenario);
  archive("history", city.history);
}

}  // namespace

void write_state(SnapshotWriter& writer, const City& city) {
  writer("size", city.land.size());
  transfer_land(writer, city.land.map(), city.land.lit());
  transfer_the_rest(writer, city);
}

std::string save_snapshot(const City& city) {
  SnapshotWriter writer;
  write_state(writer, city);
  return writer.finish(description());
}

std::expected<City, std::string> load_snapshot(std::string_view bytes) {
  auto reader = SnapshotReader::open(bytes, description());
  if (!reader) return std::unexpected(reader.error());
  return read_state(*reader);
}

std::expected<City, std::string> read_state(SnapshotReader& reader) {
  Size size;
  reader("size", size);
  if (!is_playable(size)) return std::unexpected("the snapshot's size is missing or damaged");

  TileMap map(size);
  TileSet lit(size);
  City city;
  city.maps = Maps(size);
  transfer_land(reader, map, lit);
  transfer_the_rest(reader, city);
  if (reader.error()) return std::unexpected(*reader.error());
  if (!is_sound(map, lit) || !is_sound(city, size))
    return std::unexpected("the snapshot holds a value that is out of range");
  city.land = Land(std::move(map), std::move(lit));
  return city;
}

}  // namespace borough::classic
