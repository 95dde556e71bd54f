#pragma once

#include "core/city/command.hpp"
#include "core/classic/census.hpp"

namespace borough::classic {

// In the order in which they are paid.
enum class Service : std::uint8_t { Roads, Fire, Police };
inline constexpr std::array kServices{Service::Roads, Service::Fire, Service::Police};
template <typename Value>
using ByService = Table<Service, Value, kServices.size()>;

inline constexpr ByService<int> kFullEffects{32, 1000, 1000};

struct Budget {
  Money funds = 0;
  int tax = 7;
  ByService<int> funding{100, 100, 100};  // Percent.
  ByService<Money> requests{};            // At the last budget.
  ByService<int> effects = kFullEffects;
  Money cash_flow = 0;
  bool operator==(const Budget&) const = default;
};

// What a budget would come to if it were settled now (C43).
struct Accounts {
  Money revenue = 0;
  ByService<Money> requests{}, bills{};
};

Accounts draw_up_accounts(const Budget& budget, const Census& census, int total_population,
                          int average_land_value, int level);

// C44 and C45. False on a shortfall.
bool settle(Budget& budget, const Accounts& accounts, int total_population);

// C46.
void set_funding(Budget& budget, Service service, int percent);

}  // namespace borough::classic
