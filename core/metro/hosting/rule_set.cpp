#include "core/metro/hosting/rule_set.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/build/plan.hpp"
#include "core/classic/cycle.hpp"
#include "core/classic/hosting/commands.hpp"
#include "core/classic/hosting/figures.hpp"
#include "core/classic/hosting/founding.hpp"
#include "core/classic/hosting/sketch.hpp"
#include "core/classic/loading.hpp"
#include "core/metro/hosting/borders.hpp"
#include "core/metro/hosting/description.hpp"
#include "core/metro/hosting/inspection.hpp"
#include "core/metro/hosting/jam_inspection.hpp"
#include "core/metro/hosting/people_inspection.hpp"
#include "core/metro/hosting/snapshot.hpp"
#include "core/metro/hosting/starts.hpp"
#include "core/metro/traffic/sights.hpp"

namespace borough::metro {
namespace {

void impose_on(City& city, const Effect& effect) {
  classic::impose(city.base, effect);
  std::vector<TilePos> restyled;
  for (const StreetEdit& edit : effect.streets) {
    if (!city.base.land.contains(edit.pos)) continue;
    set_street(city, edit.pos, Street::from(edit.after));
    restyled.push_back(edit.pos);
  }
  follow_changes(city, std::move(restyled));
}

class MetroSimulation final : public Simulation {
 public:
  explicit MetroSimulation(std::unique_ptr<City> city)
      : city_(std::move(city)), base_(city_->base), borders_(*city_) {}

  const RulesDescription& rules() const override { return description(); }

  void advance(std::int64_t frames) override {
    for (; frames > 0 && !paused(); --frames) run_frame(*city_);
  }
  std::int64_t frame() const override { return base_.time.frame; }
  bool paused() const override { return base_.settings.speed == 0; }

  Outcome apply(const Command& command) override { return carry_out(*city_, command); }
  void impose(const Effect& effect) override { impose_on(*city_, effect); }
  void catch_up() override { classic::relight(base_); }
  void set_attended(bool attended) override { base_.settings.attended = attended; }
  bool attended() const override { return base_.settings.attended; }
  Borders* borders() override { return &borders_; }

  const TileMap& tiles() const override { return base_.land.map(); }
  std::span<const std::uint32_t> column_editions() const override {
    return base_.land.column_editions();
  }
  std::vector<std::int64_t> figures() const override { return figures_of(*city_); }
  Grid<std::uint8_t> overlay(std::size_t index) const override { return overlay_of(*city_, index); }
  std::vector<Mover> movers() const override { return list_movers(base_.movers); }
  std::vector<Series> history() const override { return history_of(base_); }
  Inspection inspect(TilePos pos) const override { return inspect_tile(*city_, pos); }
  std::vector<Notice> take_notices() override {
    std::vector<Notice> notices = base_.news.take();
    // These go by counts of tiles, where Metro has measured its commutes and its queues.
    std::erase_if(notices, [](const Notice& notice) {
      return notice.subject == "need_rail" || notice.subject == "congestion";
    });
    std::ranges::move(std::exchange(city_->warnings, {}), std::back_inserter(notices));
    return notices;
  }

  StreetLife street_life(TileRect area) const override {
    StreetLife life;
    look_at(city_->roads, area, life);
    look_at(city_->rails, area, life);
    for (Vehicle& vehicle : life.vehicles)
      vehicle.id = shown_id(vehicle.id, vehicle.kind == VehicleKind::Train);
    std::ranges::sort(life.vehicles, {}, &Vehicle::id);
    return life;
  }
  std::optional<Inspection> inspect_vehicle(std::uint32_t id) const override {
    const bool by_rail = id % 2 != 0;
    return metro::inspect_vehicle(*city_, by_rail ? city_->rails : city_->roads,
                                  [=](std::uint32_t own) { return shown_id(own, by_rail) == id; });
  }
  std::optional<Inspection> inspect_traffic() const override {
    return metro::inspect_traffic(*city_);
  }
  std::optional<Inspection> inspect_worker(std::uint32_t id) const override {
    return metro::inspect_worker(*city_, id);
  }

  std::string save() const override { return save_snapshot(*city_); }
  Sketch sketch(SketchOf what) const override {
    Sketch sketch = sketch_of(base_, what);
    if (what == SketchOf::City) sketch.layers.push_back(city_->streets);
    return sketch;
  }
  // Every road becomes a classic road.
  std::expected<std::string, std::string> export_as(std::string_view format) const override {
    if (format != "cty") return std::unexpected("a metro city has no such format");
    return write_cty(to_file(base_));
  }

 private:
  std::unique_ptr<City> city_;
  classic::City& base_;
  CityBorders borders_;
};

class MetroRules final : public RuleSet {
 public:
  const RulesDescription& description() const override { return metro::description(); }

  std::expected<FoundedCity, std::string> found(const CityOptions& options) const override {
    FoundedCity founded;
    auto city = found_city(options, founded.repairs);
    if (!city) return std::unexpected(city.error());
    founded.city = std::make_unique<MetroSimulation>(std::move(*city));
    return founded;
  }

  std::expected<std::unique_ptr<Simulation>, std::string> load(
      std::string_view snapshot) const override {
    auto city = load_snapshot(snapshot);
    if (!city) return std::unexpected(city.error());
    return std::make_unique<MetroSimulation>(std::move(*city));
  }
};

}  // namespace

const RuleSet& rule_set() {
  static const MetroRules rules;
  return rules;
}

std::expected<std::unique_ptr<City>, std::string> found_city(const CityOptions& options,
                                                             std::vector<std::string>& repairs) {
  const auto mapped = with_region_map(options);
  if (!mapped) return std::unexpected(mapped.error());
  auto base = classic::found_city(*mapped, repairs);
  if (!base) return std::unexpected(base.error());
  StreetLayer streets(base->land.size());
  if (options.sketch && !options.sketch->layers.empty()) streets = options.sketch->layers.front();
  widen_main_roads(options.start, base->land.map(), streets);
  if (!fits(streets, base->land.map()))
    return std::unexpected("the link's streets do not fit its map");
  auto city = std::make_unique<City>(std::move(*base), std::move(streets));
  survey(*city);
  return city;
}

void run_frame(City& city) {
  classic::run_frame(city.base);
  follow_changes(city);
}

Outcome carry_out(City& city, const Command& command) {
  if (const auto* build = std::get_if<BuildCommand>(&command)) {
    Plan planned =
        plan(city.base.land.map(), description().tools,
             {city.base.budget.funds, city.base.settings.auto_bulldoze, &city.streets}, *build);
    if (planned.refusal) return std::unexpected(std::move(*planned.refusal));
    impose_on(city, planned.effect);
    return std::move(planned.effect);
  }
  Outcome outcome =
      std::visit([&](const auto& which) { return classic::carry_out(city.base, which); }, command);
  follow_changes(city);
  return outcome;
}

}  // namespace borough::metro
