#pragma once

#include <vector>

#include "core/metro/workforce/people.hpp"

namespace borough::metro {

struct City;

// Who is where. It is counted afresh whenever it is needed, so nothing has to keep it true.
struct Headcount {
  struct Household {
    int residents = 0;
    int employed = 0;  // In this shift or the last.
    int hired = 0;     // For this shift.
    int lent = 0;      // Those of the employed who work next door.
    int free = 0;      // To be hired.
    int at_home = 0;
    int first = -1;  // An index into the workers; `next_resident` leads to the rest.
  };
  struct Staff {
    int signed_up = 0;  // For this shift.
    int present = 0;
    int first = -1;  // Of those present; `next_colleague` leads to the rest.
  };

  std::vector<Household> homes;   // In the order of the workforce's.
  std::vector<Staff> workplaces;  // The same.
  std::vector<int> next_resident, next_colleague;
  int workers = 0, employed = 0, at_work = 0;

  Headcount() = default;
  explicit Headcount(const City& city) { take(city); }
  void take(const City& city);
};

}  // namespace borough::metro
