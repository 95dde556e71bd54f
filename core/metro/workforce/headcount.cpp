#include "core/metro/workforce/headcount.hpp"

#include <utility>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {

void Headcount::take(const City& city) {
  const Workforce& force = city.workforce;
  const Shift shift = shift_at(city.roads.now);
  // Those who are about to be hired again are not out of work meanwhile.
  const Shift last_shift = shift_at(city.roads.now - kTicksOfHiring) - 1;
  homes.assign(force.homes.size(), {});
  workplaces.assign(force.workplaces.size(), {});
  next_resident.resize(force.workers.size());
  next_colleague.resize(force.workers.size());
  workers = employed = at_work = 0;
  // Backward, so that each list starts with its oldest.
  for (auto index = static_cast<int>(force.workers.size()); index-- > 0;) {
    const Worker& worker = force.workers[index];
    if (worker.doing == Doing::Gone) continue;
    const auto is_employed = static_cast<int>(
        !worker.visitor && (worker.shift >= last_shift || worker.doing == Doing::Away));
    const auto is_working = static_cast<int>(worker.doing == Doing::Working);
    workers += static_cast<int>(!worker.visitor);
    employed += is_employed;
    at_work += is_working;
    if (const int home = force.homes.index_of(worker.home); home >= 0) {
      Household& household = homes[home];
      ++household.residents;
      household.employed += is_employed;
      household.hired += static_cast<int>(worker.shift == shift);
      household.lent += worker.job == kNextDoor ? is_employed : 0;
      household.free += static_cast<int>(worker.is_free(shift));
      household.at_home += static_cast<int>(worker.doing == Doing::AtHome);
      next_resident[index] = std::exchange(household.first, index);
    }
    const int job = worker.is_on_shift(shift) ? force.workplaces.index_of(worker.job) : -1;
    if (job < 0) continue;
    Staff& staff = workplaces[job];
    ++staff.signed_up;
    staff.present += is_working;
    if (is_working != 0) next_colleague[index] = std::exchange(staff.first, index);
  }
}

}  // namespace borough::metro
