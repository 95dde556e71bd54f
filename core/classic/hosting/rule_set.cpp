#include "core/classic/hosting/rule_set.hpp"

#include <utility>

#include "core/classic/cycle.hpp"
#include "core/classic/hosting/commands.hpp"
#include "core/classic/hosting/description.hpp"
#include "core/classic/hosting/figures.hpp"
#include "core/classic/hosting/founding.hpp"
#include "core/classic/hosting/inspection.hpp"
#include "core/classic/hosting/overlays.hpp"
#include "core/classic/hosting/sketch.hpp"
#include "core/classic/hosting/snapshot.hpp"
#include "core/classic/loading.hpp"

namespace borough::classic {
namespace {

class ClassicSimulation final : public Simulation {
 public:
  explicit ClassicSimulation(City city) : city_(std::move(city)) {}

  const RulesDescription& rules() const override { return description(); }

  void advance(std::int64_t frames) override {
    for (; frames > 0 && !paused(); --frames) run_frame(city_);
  }
  std::int64_t frame() const override { return city_.time.frame; }
  bool paused() const override { return city_.settings.speed == 0; }

  Outcome apply(const Command& command) override {
    return std::visit([this](const auto& which) { return carry_out(city_, which); }, command);
  }
  void impose(const Effect& effect) override { classic::impose(city_, effect); }
  void catch_up() override { relight(city_); }
  void set_attended(bool attended) override { city_.settings.attended = attended; }
  bool attended() const override { return city_.settings.attended; }

  const TileMap& tiles() const override { return city_.land.map(); }
  std::span<const std::uint32_t> column_editions() const override {
    return city_.land.column_editions();
  }
  std::vector<std::int64_t> figures() const override {
    std::vector<std::int64_t> values;
    values.reserve(figure_table().size());
    for (const Figure& figure : figure_table()) values.push_back(figure.get(city_));
    return values;
  }
  Grid<std::uint8_t> overlay(std::size_t index) const override {
    return overlay_table().at(index).draw(city_);
  }
  std::vector<Mover> movers() const override { return list_movers(city_.movers); }
  std::vector<Series> history() const override { return history_of(city_); }
  Inspection inspect(TilePos pos) const override { return classic::inspect(city_, pos); }
  std::vector<Notice> take_notices() override { return city_.news.take(); }

  std::string save() const override { return save_snapshot(city_); }
  Sketch sketch(SketchOf what) const override { return sketch_of(city_, what); }
  std::expected<std::string, std::string> export_as(std::string_view format) const override {
    if (format != "cty") return std::unexpected("a classic city can be exported only as .cty");
    return write_cty(to_file(city_));
  }

 private:
  City city_;
};

class ClassicRules final : public RuleSet {
 public:
  const RulesDescription& description() const override { return classic::description(); }

  std::expected<FoundedCity, std::string> found(const CityOptions& options) const override {
    FoundedCity founded;
    auto city = found_city(options, founded.repairs);
    if (!city) return std::unexpected(city.error());
    founded.city = std::make_unique<ClassicSimulation>(std::move(*city));
    return founded;
  }

  std::expected<std::unique_ptr<Simulation>, std::string> load(
      std::string_view snapshot) const override {
    auto city = load_snapshot(snapshot);
    if (!city) return std::unexpected(city.error());
    return std::make_unique<ClassicSimulation>(std::move(*city));
  }
};

}  // namespace

const RuleSet& rule_set() {
  static const ClassicRules rules;
  return rules;
}

}  // namespace borough::classic
