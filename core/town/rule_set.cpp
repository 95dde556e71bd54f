#include "core/town/rule_set.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/town/commands.hpp"
#include "core/town/description.hpp"
#include "core/town/month.hpp"
#include "core/town/reports.hpp"
#include "core/town/storage.hpp"

namespace borough::town {
namespace {

class TownSimulation final : public Simulation {
 public:
  explicit TownSimulation(Town town) : town_(std::move(town)) {}

  const RulesDescription& rules() const override { return description(); }

  void advance(std::int64_t frames) override {
    for (; frames > 0 && !paused(); --frames) {
      ++town_.frame;
      if (++town_.frames_into_month >= kFramesPerMonth[town_.speed]) turn_month(town_);
    }
  }
  std::int64_t frame() const override { return town_.frame; }
  bool paused() const override { return town_.speed == 0; }

  Outcome apply(const Command& command) override {
    return std::visit([this](const auto& which) { return carry_out(town_, which); }, command);
  }
  void impose(const Effect& effect) override { town::impose(town_, effect); }
  void set_attended(bool attended) override { town_.attended = attended; }
  bool attended() const override { return town_.attended; }

  const TileMap& tiles() const override { return town_.map; }
  std::vector<std::int64_t> figures() const override { return figures_of(town_); }
  Grid<std::uint8_t> overlay(std::size_t index) const override { return overlay_of(town_, index); }
  std::vector<Mover> movers() const override { return {}; }
  std::vector<Series> history() const override { return history_of(town_); }
  std::vector<LedgerLine> ledger() const override { return ledger_of(town_); }
  Inspection inspect(TilePos pos) const override { return town::inspect(town_, pos); }
  std::vector<Notice> take_notices() override { return std::exchange(town_.notices, {}); }

  std::string save() const override { return save_snapshot(town_); }
  Sketch sketch(SketchOf what) const override { return sketch_of(town_, what); }
  std::expected<std::string, std::string> export_as(std::string_view /*format*/) const override {
    return std::unexpected("a town can be exported only as .borough");
  }

 private:
  Town town_;
};

std::optional<std::string> fault_in(const CityOptions& options) {
  if (options.file) return "a town opens only from a .borough file or a link";
  if (!options.start.empty()) return "the town rules have no ready-made starts";
  if (options.size && *options.size != kSize)
    return fmt::format("a town is always {} x {} tiles", kSize.width, kSize.height);
  if (options.level.value_or(0) != 0) return "the town rules have no levels of difficulty";
  return fault_in_funds(options);
}

Town new_town(const CityOptions& options) {
  if (options.flat) return {};
  const std::uint32_t seed = short_seed(options.seed);
  return {.map = small_terrain(seed), .seed = seed};
}

class TownRules final : public RuleSet {
 public:
  const RulesDescription& description() const override { return town::description(); }

  std::expected<FoundedCity, std::string> found(const CityOptions& options) const override {
    if (const auto fault = fault_in(options)) return std::unexpected(*fault);
    auto town = options.sketch ? town_from(*options.sketch) : new_town(options);
    if (!town) return std::unexpected(town.error());
    town->funds = options.funds.value_or(town->funds);
    for (const SetCommand& setting : options.settings)
      if (const Outcome set = carry_out(*town, setting); !set)
        return std::unexpected(set.error().message);
    return FoundedCity{std::make_unique<TownSimulation>(std::move(*town))};
  }

  std::expected<std::unique_ptr<Simulation>, std::string> load(
      std::string_view snapshot) const override {
    auto town = load_snapshot(snapshot);
    if (!town) return std::unexpected(town.error());
    return std::make_unique<TownSimulation>(std::move(*town));
  }
};

}  // namespace

const RuleSet& rule_set() {
  static const TownRules rules;
  return rules;
}

}  // namespace borough::town
