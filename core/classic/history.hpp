#pragma once

#include "core/classic/census.hpp"
#include "core/classic/maps.hpp"
#include "core/formats/city_file.hpp"

namespace borough::classic {

enum class Record : std::uint8_t { Residential, Commercial, Industrial, Crime, Pollution, Money };

// A money entry is a byte around this value.
inline constexpr int kBalancedBooks = 128;
inline constexpr int kDollarsPerEntry = 20;

struct History {
  Table<Record, CityFile::History, 6> records{};
  int crime_trend = 0, pollution_trend = 0;
  bool operator==(const History&) const = default;

  const CityFile::History& operator[](Record record) const { return records[record]; }
};

History empty_history();
// C8.
void record_month(History& history, const Census& census, const Averages& averages,
                  Money cash_flow);
// C9.
void record_year(History& history);

}  // namespace borough::classic
