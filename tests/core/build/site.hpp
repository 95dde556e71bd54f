#pragma once

#include <string>
#include <vector>

#include "core/build/classic_tools.hpp"
#include "core/build/plan.hpp"
#include "core/world/catalogue.hpp"

namespace borough::test {

// A map to try tools on.
struct Site {
  TileMap map{Size{32, 32}};
  BuildTerms terms{.funds = 1'000'000'000};

  Plan preview(const std::string& tool, TilePos from, TilePos to) const {
    return plan(map, classic_tools(), terms, {.tool = tool, .from = from, .to = to});
  }
  Plan drag(const std::string& tool, TilePos from, TilePos to) {
    Plan planned = preview(tool, from, to);
    for (const TileEdit& edit : planned.effect.tiles) map.set(edit.pos, edit.after);
    return planned;
  }
  Plan click(const std::string& tool, TilePos pos) { return drag(tool, pos, pos); }

  void put(TilePos pos, int number) { map.set(pos, fresh(static_cast<TileId>(number))); }
  void fill(TileRect area, int number) {
    area.for_each([&](TilePos pos) { put(pos, number); });
  }

  int number_at(TilePos pos) const { return number_of(map.at(pos).id); }
  TileKind kind_at(TilePos pos) const { return traits(map.at(pos).id).kind; }
  // In scan order.
  std::vector<int> numbers_in(TileRect area) const {
    std::vector<int> numbers;
    area.for_each([&](TilePos pos) { numbers.push_back(number_at(pos)); });
    return numbers;
  }
  int count(TileKind kind) const {
    return static_cast<int>(
        std::ranges::count(map.ids(), kind, [](TileId id) { return traits(id).kind; }));
  }
};

inline std::string message_of(const Plan& planned) {
  return planned.refusal ? planned.refusal->message : "";
}

inline std::optional<RefusalCause> cause_of(const Plan& planned) {
  if (!planned.refusal) return std::nullopt;
  return planned.refusal->cause;
}

}  // namespace borough::test
