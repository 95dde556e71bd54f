#include "core/classic/history.hpp"

#include <algorithm>

namespace borough::classic {
namespace {

void push_newest(std::span<std::int32_t> entries, std::int32_t entry) {
  std::ranges::copy_backward(entries.first(entries.size() - 1), entries.end());
  entries.front() = entry;
}

int follow(int& trend, int average) {
  trend += (average - trend) / 4;
  return std::min(trend, 255);
}

}  // namespace

History empty_history() {
  History history;
  history.records[Record::Money].monthly.fill(kBalancedBooks);
  history.records[Record::Money].yearly.fill(kBalancedBooks);
  return history;
}

void record_month(History& history, const Census& census, const Averages& averages,
                  Money cash_flow) {
  const auto enter = [&](Record record, int entry) {
    push_newest(history.records[record].monthly, entry);
  };
  enter(Record::Residential, census.residential() / 8);
  enter(Record::Commercial, census.commercial());
  enter(Record::Industrial, census.industrial());
  enter(Record::Crime, follow(history.crime_trend, averages.crime));
  enter(Record::Pollution, follow(history.pollution_trend, averages.pollution));
  enter(Record::Money,
        static_cast<int>(std::clamp<Money>(cash_flow / kDollarsPerEntry + kBalancedBooks, 0, 255)));
}

void record_year(History& history) {
  for (CityFile::History& record : history.records)
    push_newest(record.yearly, record.monthly.front());
}

}  // namespace borough::classic
