#include "core/classic/scan.hpp"

#include <bit>

#include "core/classic/buildings.hpp"
#include "core/classic/hazards.hpp"
#include "core/classic/movers/train.hpp"
#include "core/classic/road_sweep.hpp"
#include "core/classic/roads.hpp"
#include "core/classic/traffic.hpp"
#include "core/classic/zones.hpp"

namespace borough::classic {
namespace {

int weight_of_road(Tile road) {
  return road_weight(static_cast<std::uint8_t>(road.id), road.flags);
}

void count_centre(Census& census, const Site& site) {
  census.powered += static_cast<int>(site.powered);
  ++census.centres;
}

void count_zone(Census& census, const Site& site) {
  count_centre(census, site);
  ++census.zones[site.zone];
  census.population[site.zone] += site.population;
}

// Goes from site to site, and puts off what can be done in bulk: driving the trips and sweeping
// the roads. It catches up at the end and whenever a road or a route is about to change, so the
// outcome is that of visiting every tile in turn.
class Scan final : Land::Watcher {
 public:
  Scan(City& city, int first_column) : city_(city), swept_{first_column, 0}, at_(swept_) {
    city_.land.watch(this);
  }
  ~Scan() { city_.land.watch(nullptr); }
  Scan(const Scan&) = delete;
  Scan& operator=(const Scan&) = delete;

  void run_until(int end_column) {
    const bool roads_wear = city_.budget.effects[Service::Roads] < kWearBelowEffect;
    for (int x = at_.x; x < end_column; ++x) {
      const int row = roads_wear ? wear_column(x) : 0;
      visit_sites({x, row}, city_.land.size().height);
    }
    at_ = {end_column - 1, city_.land.size().height};
    catch_up();
  }

 private:
  void before_roads_or_routes_change() override { catch_up(); }

  void catch_up() {
    if (city_.agents) trips_.clear();
    trips_.drive(city_.land.routes());

    PassingTraffic passing{};
    for (int x = swept_.x; x <= at_.x; ++x) {
      trips_.lay_traffic(city_, x, passing);
      sweep_roads(city_, x, x == swept_.x ? swept_.y : 0,
                  x == at_.x ? at_.y : city_.land.size().height, passing);
    }
    swept_ = std::max(swept_, at_);
  }

  // For a road or rail that the scan has counted itself.
  void leave_out_of_sweep() {
    catch_up();
    swept_ = at_ + toward(Side::South);
  }

  // Scans as far as the last tile that is tested for wear, and returns the row after it.
  int wear_column(int x) {
    const std::span<const TileSet::Word> words = city_.land.roads_and_rails().column(x);
    int next_row = 0;
    for (int word = 0; word < std::ssize(words); ++word) {
      // Each bit survives nine random masks one time in 512.
      TileSet::Word tested = words[word];
      for (int mask = 0; mask < kWearOddsLog2 && tested != 0; ++mask) tested &= city_.random.bits();
      for (; tested != 0; tested &= tested - 1) {
        const int row = word * TileSet::kWordBits + std::countr_zero(tested);
        visit_sites({x, next_row}, row);
        test_for_wear({x, row});
        next_row = row;
      }
    }
    return next_row;
  }

  void test_for_wear(TilePos pos) {
    at_ = pos;
    const Tile tile = city_.land.at(pos);
    const bool is_rail = tiles::kRails.contains(tile.id);
    if (!is_road_or_rail(tile.id) || (is_rail && tile.has(kCentre))) return;
    wear_out(city_, pos);
    if (is_road_or_rail(city_.land.at(pos).id)) return;
    ++(is_rail ? city_.counting.rails : city_.counting.roads);
    if (is_rail) offer_train(city_, pos);
  }

  void visit_sites(TilePos first, int end_row) {
    const int x = first.x;
    std::span<const Site> ahead = first.y == 0 ? city_.land.sites(x) : city_.land.sites_from(first);
    const auto top = static_cast<std::uint32_t>(city_.land.routes().place_of({x, 0}));
    for (auto site = ahead.begin(); site != ahead.end() && site->row < end_row;) {
      const ZoneDice dice(city_.random.bits());
      if (site->kind == Site::Kind::Zone) {
        count_zone(city_.counting, *site);
        if (site->is_settled && !trips_.full() && !dice.may_change(*site)) [[likely]] {
          trips_.add_if(dice.travels(*site), Routes::Place{top + site->row}, dice.trip(*site));
          ++site;
          continue;
        }
      }
      const std::uint32_t edition = city_.land.column_editions()[x];
      at_ = {x, site->row};
      visit(*site++, dice);
      if (edition == city_.land.column_editions()[x]) continue;
      ahead = city_.land.sites_from(at_ + toward(Side::South));
      site = ahead.begin();
    }
  }

  void visit_zone(const Site& site, ZoneDice dice) {
    if (!site.is_settled) {
      city_.land.refresh_power(at_);
      if (const auto change = chimney_change(city_.land, at_, site))
        city_.land.set(change->pos, fresh(change->id));
    }
    if (dice.travels(site) && site.access == Routes::kNowhere) {
      decline(city_, at_, site);
      return;
    }
    if (trips_.full()) catch_up();
    trips_.add_if(dice.travels(site), city_.land.routes().place_of(at_), dice.trip(site));
    if (dice.may_change(site)) weigh_prospects(city_, at_, site, dice);
  }

  // Takes a copy, since a write may move the site.
  [[gnu::noinline]] void visit(Site site, ZoneDice dice) {
    switch (site.kind) {
      case Site::Kind::Zone: visit_zone(site, dice); break;
      case Site::Kind::Building:
        if (!site.is_settled) city_.land.refresh_power(at_);
        count_centre(city_.counting, site);
        visit_building(city_, at_, site);
        break;
      case Site::Kind::Hazard: visit_hazard(city_, at_); break;
      case Site::Kind::Debris: city_.land.set(at_, new_rubble(city_.random)); break;
      case Site::Kind::Drawbridge: visit_drawbridge(); break;
      case Site::Kind::StrayCentre: break;
    }
  }

  void visit_drawbridge() {
    const Tile bridge = city_.land.at(at_);
    work_drawbridge(city_, at_);
    if (city_.land.at(at_) == bridge) return;
    city_.counting.roads += weight_of_road({without_traffic(bridge.id), bridge.flags});
    leave_out_of_sweep();
  }

  City& city_;
  TilePos swept_;  // The first tile that the sweep has not been over.
  TilePos at_;
  TripQueue trips_;
};

}  // namespace

void begin_scan(City& city) {
  city.counting = {};
  city.plants.clear();
  city.maps.police_stations.clear();
  city.maps.fire_stations.clear();
}

void scan_columns(City& city, int first, int end) { Scan(city, first).run_until(end); }

void count_everything(City& city) {
  begin_scan(city);
  Census& census = city.counting;
  whole(city.land.size()).for_each([&](TilePos pos) {
    if (city.land.at(pos).has(kCentre)) city.land.refresh_power(pos);
    const Tile tile = city.land.at(pos);
    census.roads += tiles::kRoads.contains(tile.id) ? weight_of_road(tile) : 0;
    census.rails += tiles::kRails.contains(tile.id) && !tile.has(kCentre) ? 1 : 0;
    census.fires += tiles::kFire.contains(tile.id) ? 1 : 0;
    const std::optional<Site> site = site_at(city.land, pos);
    if (site && site->kind == Site::Kind::Zone) {
      count_zone(census, *site);
    } else if (site && site->kind == Site::Kind::Building) {
      count_centre(census, *site);
      count_building(city, pos, *site);
    }
  });
  city.census = census;
}

}  // namespace borough::classic
