#include "core/metro/hosting/borders.hpp"

#include <array>
#include <utility>

#include "core/metro/hosting/description.hpp"
#include "core/metro/region/rules.hpp"
#include "core/snapshot/members.hpp"

namespace borough {

BOROUGH_MEMBERS(BorderCount, it.term, it.sent, it.received);
BOROUGH_MEMBERS(metro::Bulletin, it.shift, it.gates, it.balance, it.share, it.wanted,
                it.loans_heard);
BOROUGH_MEMBERS(metro::BorderMessage, it.kind, it.loan, it.worker, it.wage, it.goods, it.wealth,
                it.along, it.by_rail);
BOROUGH_MEMBERS(metro::Loan, it.number, it.worker, it.due, it.asked);
BOROUGH_MEMBERS(metro::Visit, it.loan, it.visitor, it.came, it.shifts, it.asks, it.released);
BOROUGH_MEMBERS(metro::Border, it.count, it.ours, it.told, it.theirs, it.outbox, it.outbound,
                it.loans, it.loans_made, it.earned, it.visits, it.loans_heard, it.paid);
BOROUGH_MEMBERS(metro::Region, it.borders, it.leaving);

}  // namespace borough

namespace borough::metro {
namespace {

// Each is a sum over the borders, since they were last reset.
struct RegionFigure {
  std::string_view name, label;
  Unit unit;
  std::int64_t (*get)(const Border&);
};

constexpr std::array<RegionFigure, 6> kRegionFigures{{
    {"commuters", "Working next door", Unit::Count,
     [](const Border& border) -> std::int64_t { return std::ssize(border.loans); }},
    {"visitors", "Here from next door", Unit::Count,
     [](const Border& border) -> std::int64_t { return std::ssize(border.visits); }},
    {"crossings_out", "Commutes out", Unit::Count,
     [](const Border& border) { return border.loans_made; }},
    {"crossings_in", "Commutes in", Unit::Count,
     [](const Border& border) { return border.loans_heard; }},
    {"wages_from_next_door", "Wages from next door", Unit::Dollars,
     [](const Border& border) { return border.earned; }},
    {"wages_to_next_door", "Wages to next door", Unit::Dollars,
     [](const Border& border) { return border.paid; }},
}};

}  // namespace

BorderFlow CityBorders::flow(Side side) const {
  const Border& border = city_.region.at(side);
  return {static_cast<int>(gates_at(city_, side).size()), static_cast<int>(border.loans.size()),
          border.earned};
}

void CityBorders::reset(Side side, std::int64_t term) {
  recall_workers(city_, side);
  dismiss_visitors(city_, side);
  city_.region.at(side) = {.count = {.term = term}};
}

// One that cannot be read, as from later rules, is skipped: the loans in it expire.
void CityBorders::receive(Side side, std::string_view batch) {
  Border& border = city_.region.at(side);
  ++border.count.received;
  auto reader = SnapshotReader::open(batch, description());
  if (!reader) return;
  Bulletin bulletin;
  std::vector<BorderMessage> messages;
  (*reader)("bulletin", bulletin);
  (*reader)("messages", messages);
  if (reader->error() || !bulletin.is_sound()) return;

  border.theirs = bulletin;
  int next_shop = 0;
  for (const BorderMessage& message : messages) {
    switch (message.kind) {
      case BorderMessage::Kind::Crosses: admit_visitor(city_, side, message); break;
      case BorderMessage::Kind::AsksWage: pay_visitor(city_, side, message, next_shop); break;
      case BorderMessage::Kind::Paid: take_wage(city_, side, message); break;
      case BorderMessage::Kind::Returns: take_back(city_, side, message); break;
    }
  }
}

std::string CityBorders::send(Side side) {
  Border& border = city_.region.at(side);
  if (border.outbox.empty() && border.ours == border.told) return {};
  ++border.count.sent;
  border.told = border.ours;
  SnapshotWriter writer;
  writer("bulletin", border.told);
  writer("messages", std::exchange(border.outbox, {}));
  return writer.finish(description());
}

void describe_region_figures(std::vector<FigureSpec>& figures) {
  for (const RegionFigure& figure : kRegionFigures)
    figures.push_back({std::string(figure.name), std::string(figure.label), "region", figure.unit});
}

void add_region_figures(const Region& region, std::vector<std::int64_t>& values) {
  for (const RegionFigure& figure : kRegionFigures) {
    std::int64_t& sum = values.emplace_back();
    for (const Border& border : region.borders) sum += figure.get(border);
  }
}

void write_region(SnapshotWriter& writer, const Region& region) { writer("region", region); }
void read_region(SnapshotReader& reader, Region& region) { reader("region", region); }

}  // namespace borough::metro
