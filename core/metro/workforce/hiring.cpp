#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/metro/workforce/rules.hpp"

namespace borough::metro {
namespace {

// Those who are signed up later than this may well arrive after the shift has ended.
constexpr int kLatestExpected = 3 * kTicksBetweenRequests;
constexpr int kLatestVisitors = 4 * kTicksBetweenRequests;

// How much of each home a shift may take.
struct Share {
  std::int64_t part = 1, whole = 1;

  int of(int residents) const { return static_cast<int>((residents * part + whole - 1) / whole); }
};

// One round of requests, which keeps the headcount true as it goes.
class Hiring {
 public:
  explicit Hiring(City& city)
      : city_(city),
        force_(city.workforce),
        count_(force_.headcount),
        shift_(shift_at(city.roads.now)),
        half_(day_or_night(shift_)) {}

  // W10: no home gives more than its share of the city's jobs, while another has workers to give.
  Share fair_share() const {
    const Share share = share_of_the_day();
    return {share.part, std::max<std::int64_t>(share.whole, count_.workers)};
  }

  // W7: the rest are kept for the other shift.
  Share share_of_the_day() const {
    Share share{0, 0};
    for (const Workplace& workplace : force_.workplaces) {
      share.part += workplace.places[half_];
      share.whole += workplace.all_places();
    }
    return share.whole == 0 ? Share{} : share;
  }

  void hire_minimums(Share share) {
    for (int job = 0; job < force_.workplaces.size(); ++job) want(job, shortfall(job));
    for (int home = 0; home < force_.homes.size(); ++home) offer(home, share, true);
    sign_up_matches();
  }

  void hire_further(Share share) {
    for (int job = 0; job < force_.workplaces.size(); ++job) want(job, vacancies(job));
    for (int home = 0; home < force_.homes.size(); ++home)
      offer(home, share, has_car(force_.homes[home].wealth));
    sign_up_matches();
  }

  // M3, unless the commute is hard, in which case a nearer job is worth looking for.
  void return_to_old_jobs(Share share) {
    for (Worker& worker : force_.workers) {
      if (!worker.is_free(shift_) || worker.shift != shift_ - 2) continue;
      const int home = force_.homes.index_of(worker.home);
      const int job = force_.workplaces.index_of(worker.job);
      if (job >= 0 && vacancies(job) > 0 && spare_at(home, share) > 0 &&
          force_.homes[home].commute <= kEasyCommute &&
          (worker.way != Way::Car || has_car(force_.homes[home].wealth)))
        sign_up(worker, home, job, worker.way);
    }
  }

  void move_spare_staff() {
    for (int job = 0; job < force_.workplaces.size(); ++job) {
      want(job, shortfall(job));
      force_.matcher.has(party_of(city_, force_.workplaces, job,
                                  std::min(-shortfall(job), count_.workplaces[job].present)));
    }
    for (const auto [to, from, way] : force_.matcher.match(city_)) {
      int& first = count_.workplaces[from].first;
      Worker& worker = force_.workers[first];
      first = count_.next_colleague[first];
      clock_off(city_, worker);
      worker.job = force_.workplaces[to].centre;
      begin_journey(worker, Doing::ToWork, worker.job, way, city_.roads.now);
    }
  }

  void note_shortfalls() {
    // W6: the request is not back until those from next door have had time to come.
    const bool awaits_visitors =
        city_.region.workers_next_door() > 0 && city_.roads.now % kTicksPerShift < kLatestVisitors;
    for (int job = 0; job < force_.workplaces.size(); ++job) {
      Workplace& workplace = force_.workplaces[job];
      Turnout& turnout = workplace.turnout[half_];
      if (shortfall(job) > 0) {
        if (!awaits_visitors) turnout = Turnout::Short;
      } else if (turnout == Turnout::Short) {
        turnout = Turnout::Met;
      }
      if (city_.roads.now % kTicksPerShift < kLatestExpected)
        workplace.expected = std::min(workplace.minimum(half_), count_.workplaces[job].signed_up);
    }
  }

  void note_absences() {
    for (int job = 0; job < force_.workplaces.size(); ++job) {
      Workplace& workplace = force_.workplaces[job];
      const int expected = std::min(std::exchange(workplace.expected, 0), workplace.minimum(half_));
      if (workplace.turnout[half_] != Turnout::Short)
        workplace.turnout[half_] =
            count_.workplaces[job].present < expected ? Turnout::Late : Turnout::Met;
    }
  }

 private:
  int shortfall(int job) const {
    return force_.workplaces[job].minimum(half_) - count_.workplaces[job].signed_up;
  }
  int vacancies(int job) const {
    return force_.workplaces[job].places[half_] - count_.workplaces[job].signed_up;
  }
  int spare_at(int home, Share share) const {
    const Headcount::Household& household = count_.homes[home];
    return std::min(household.free, share.of(household.residents) - household.hired);
  }

  void want(int job, int count) {
    force_.matcher.wants(party_of(city_, force_.workplaces, job, count));
  }
  void offer(int home, Share share, bool drives) {
    Matcher::Party party = party_of(city_, force_.homes, home, spare_at(home, share));
    party.drives = drives;
    force_.matcher.has(party);
  }

  void sign_up_matches() {
    for (const auto [job, home, way] : force_.matcher.match(city_))
      sign_up(best_for(home, force_.workplaces[job].centre), home, job, way);
  }

  // M3: the one whose job it was, or else one who has no other to go back to.
  Worker& best_for(int home, TilePos job) {
    Worker* best = nullptr;
    for (int index = count_.homes[home].first; index >= 0; index = count_.next_resident[index]) {
      Worker& worker = force_.workers[index];
      if (!worker.is_free(shift_)) continue;
      if (worker.job == job) return worker;
      if (best == nullptr || worker.shift < best->shift) best = &worker;
    }
    return *best;
  }

  void sign_up(Worker& worker, int home, int job, Way way) {
    const Tick now = city_.roads.now;
    const bool is_first_round = now % kTicksPerShift < kTicksBetweenRequests;
    worker.job = force_.workplaces[job].centre;
    worker.shift = shift_;
    begin_journey(worker, Doing::ToWork, worker.job, way,
                  now + stagger(worker.id, is_first_round ? kRushTicks : kErrandTicks));
    --count_.homes[home].free;
    ++count_.homes[home].hired;
    ++count_.workplaces[job].signed_up;
  }

  City& city_;
  Workforce& force_;
  Headcount& count_;
  Shift shift_;
  std::size_t half_;
};

}  // namespace

void hire_minimums(City& city) {
  Hiring hiring(city);
  hiring.hire_minimums(hiring.fair_share());
  hiring.hire_minimums(Share{});
}

void move_spare_staff(City& city) { Hiring(city).move_spare_staff(); }

void fill_further_places(City& city) {
  Hiring hiring(city);
  hiring.return_to_old_jobs(hiring.fair_share());
  hiring.hire_further(hiring.fair_share());
  hiring.hire_further(hiring.share_of_the_day());
}

void note_shortfalls(City& city) { Hiring(city).note_shortfalls(); }

void note_absences(City& city) { Hiring(city).note_absences(); }

}  // namespace borough::metro
