#include "server/net/history_requests.hpp"

#include <fmt/format.h>

#include "core/rule_sets/portable.hpp"
#include "server/access/directory.hpp"
#include "server/host/history/annals.hpp"
#include "server/host/history/revert.hpp"

namespace borough::server {
namespace {

// A request on its way between the city's loop, the archivist's desks and the store.
struct Errand {
  Services& services;
  Player player;
  Standing who;
  std::string city;
  Answer answer;

  Archivist& archivist() const { return services.host.archivist(); }
  Shard& shard() const { return services.host.shard_of(city); }

  // Makes a step that runs only if the one before it succeeded.
  auto then(auto step) const {
    return [errand = *this, step = std::move(step)](auto outcome) mutable {
      if (outcome)
        step(errand, std::move(*outcome));
      else
        errand.answer(std::unexpected(outcome.error()));
    };
  }

  template <typename Message>
  void look(Message* (pb::Reply::*field)(), const auto& work) const {
    archivist().looking().submit(
        [&store = services.store, city = city, work](TimeMachine& machine) {
          return OrError<Message>(work(store, machine, city));
        },
        answer_in(field, answer));
  }

  void arrive_at(Moment moment, auto step) const {
    archivist().changing().submit(
        [city = city, moment](TimeMachine& machine) { return machine.arrive(city, moment); },
        then(std::move(step)));
  }
};

// By way of a .borough file, so that a fork is all that an export is, and no more.
void found_fork(const Errand& errand, const Simulation& city, const std::string& name) {
  pb::Request request;
  request.mutable_create()->set_name(name);
  request.mutable_create()->set_file(export_city(city, name, "borough").value_or(""));
  serve_lobby_request(errand.services, errand.player, std::move(request), errand.answer);
}

void serve_fork(const Errand& errand, const pb::Fork& fork) {
  if (!errand.player.may_create) {
    errand.answer(
        refuse(pb::Error::FORBIDDEN, "the server's administrator does not let you create cities"));
  } else if (fork.has_moment()) {
    errand.arrive_at(fork.moment(), [name = fork.name()](const Errand& self, const Past& past) {
      found_fork(self, *past.simulation, name);
    });
  } else {
    errand.shard().visit(errand.city,
                         errand.then([name = fork.name()](const Errand& self, LiveCity* city) {
                           found_fork(self, city->simulation(), name);
                         }));
  }
}

// The second visit waits for the city to be loaded again, so that the keyframe comes first.
void serve_rollback(const Errand& errand, Moment moment) {
  const auto answer_once_loaded = [](const Errand& self, const pb::Mark& way_back) {
    self.shard().visit(self.city, [answer = self.answer, way_back](const auto& /*loaded_or_not*/) {
      answer(reply_with(&pb::Reply::mutable_mark, way_back));
    });
  };
  errand.arrive_at(moment, [answer_once_loaded](const Errand& arrived, Past past) {
    arrived.shard().visit(arrived.city, arrived.then([past = std::move(past), answer_once_loaded](
                                                         const Errand& self, LiveCity* city) {
      city->roll_back(self.who, past, self.then(answer_once_loaded));
    }));
  });
}

void serve_revert(const Errand& errand, const pb::Revert& request, int attempts_left);

// The city has run on while the plan was made.
void carry_out_revert(const Errand& errand, const pb::Revert& request, RevertPlan plan,
                      int attempts_left) {
  errand.shard().visit(errand.city, errand.then([request, plan = std::move(plan), attempts_left](
                                                    const Errand& self, LiveCity* city) {
    if (city->still_fits(plan))
      city->revert(self.who, plan,
                   self.then([report = plan.report](const Errand& last, const pb::Applied&) {
                     last.answer(reply_with(&pb::Reply::mutable_reverted, report));
                   }));
    else if (attempts_left > 0)
      serve_revert(self, request, attempts_left - 1);
    else
      self.answer(refuse(pb::Error::BUSY,
                         "that land keeps changing; pause or freeze the city, and try again"));
  }));
}

void serve_revert(const Errand& errand, const pb::Revert& request, int attempts_left) {
  errand.shard().visit(
      errand.city, errand.then([request, attempts_left](const Errand& self, LiveCity* city) {
        self.archivist().changing().submit(
            [self, span = request.span(), present = city->present()](TimeMachine&) {
              return plan_revert(self.services.store, self.city, present, span);
            },
            self.then([request, attempts_left](const Errand& planner, RevertPlan plan) {
              if (request.preview())
                planner.answer(reply_with(&pb::Reply::mutable_reverted, std::move(plan.report)));
              else
                carry_out_revert(planner, request, std::move(plan), attempts_left);
            }));
      }));
}

OrError<void> remove_checkpoint(Database& database, const std::string& city, std::uint64_t number) {
  if (delete_checkpoint(database, city, static_cast<std::int64_t>(number))) return {};
  return refuse(pb::Error::NOT_FOUND, fmt::format("the city has no checkpoint {}", number));
}

// The administrator's mark comes first, so that the city is never deleted without it.
void serve_deletion(const Errand& errand) {
  const auto remove = [errand](const OrError<void>& marked) {
    if (marked)
      errand.shard().remove(errand.city, answer_done(errand.answer));
    else
      errand.answer(std::unexpected(marked.error()));
  };
  errand.services.store.write(
      errand.shard().loop(),
      [city = errand.city, withhold = errand.player.administrator](Database& db) -> OrError<void> {
        if (withhold) db.change("UPDATE cities SET withheld = 1 WHERE id = ?1", {city});
        return {};
      },
      flattened(remove));
}

OrError<void> check_right_to_undelete(Database& database, const Player& player,
                                      const FoundingRules& founding, const pb::CityEntry& city) {
  if (auto permitted = permit(pb::Request::kUndelete, city.role()); !permitted) return permitted;
  if (!player.administrator &&
      database.number("SELECT withheld FROM cities WHERE id = ?1", {city.id()}) != 0)
    return refuse(pb::Error::FORBIDDEN,
                  "the server's administrator deleted this city, and alone may bring it back");
  if (auto room = check_room_for_city(database, {.administrator = true}, founding); !room)
    return room;
  // It counts against its founder, unless that was the administrator, who is no member.
  const PlayerId founder = database.number(
      "SELECT founder FROM cities JOIN members ON city = id AND player = founder WHERE id = ?1",
      {city.id()});
  if (player.administrator || founder == kNoPlayer ||
      check_room_for_city(database, {.id = founder}, founding))
    return {};
  return refuse(
      pb::Error::OVER_LIMIT,
      fmt::format("the city's founder has the limit of cities, which is {}", founding.each));
}

OrError<pb::CityEntry> bring_back(Database& database, const Player& player,
                                  const FoundingRules& founding, const std::string& name) {
  auto city = find_city(database, player, name, Shelf::Deleted);
  if (!city) return city;
  if (const auto right = check_right_to_undelete(database, player, founding, *city); !right)
    return std::unexpected(right.error());
  undelete_city(database, city->id());
  city->clear_deleted_at();
  return city;
}

}  // namespace

bool serve_history_request(Services& services, wire::Loop& loop, const Player& player,
                           const Standing& who, const std::string& city, const pb::Request& request,
                           const Answer& answer) {
  constexpr int kFurtherAttempts = 4;
  const auto errand = [&] { return Errand{services, player, who, city, answer}; };
  const Retention& retention = services.host.archivist().retention();
  switch (request.kind_case()) {
    case pb::Request::kTimeline:
      errand().look(&pb::Reply::mutable_timeline,
                    [retention](Store& store, TimeMachine&, const std::string& id) {
                      return timeline_of(store, id, retention);
                    });
      return true;
    case pb::Request::kSeek:
      errand().look(&pb::Reply::mutable_glimpse,
                    [seek = request.seek()](Store&, TimeMachine& machine, const std::string& id) {
                      return machine.glimpse(id, seek);
                    });
      return true;
    case pb::Request::kLog:
      errand().look(&pb::Reply::mutable_log,
                    [query = request.log()](Store& store, TimeMachine&, const std::string& id) {
                      return log_of(store, id, query);
                    });
      return true;
    case pb::Request::kAbsence:
      errand().look(&pb::Reply::mutable_absence,
                    [absent = player.id](Store& store, TimeMachine&, const std::string& id) {
                      return absence_of(store, id, absent);
                    });
      return true;
    case pb::Request::kCheckpoint:
      errand().shard().visit(city, errand().then([name = request.checkpoint().name(), retention](
                                                     const Errand& self, LiveCity* awake) {
        awake->keep_checkpoint(self.who, name, retention,
                               answer_in(&pb::Reply::mutable_mark, self.answer));
      }));
      return true;
    case pb::Request::kRemoveCheckpoint:
      services.store.write(
          loop,
          [city, number = request.remove_checkpoint().number()](Database& db) {
            return remove_checkpoint(db, city, number);
          },
          flattened(answer_done(answer)));
      return true;
    case pb::Request::kRemove: serve_deletion(errand()); return true;
    case pb::Request::kFork: serve_fork(errand(), request.fork()); return true;
    case pb::Request::kRollBack:
      serve_rollback(errand(), static_cast<Moment>(request.roll_back().number()));
      return true;
    case pb::Request::kRevert:
      serve_revert(errand(), request.revert(), kFurtherAttempts);
      return true;
    default: return false;
  }
}

void serve_undelete(Services& services, const Player& player, const std::string& city,
                    const Answer& answer) {
  services.store.write(
      services.host.shard_of(city).loop(),
      [player, founding = services.founding, city](Database& db) {
        return bring_back(db, player, founding, city);
      },
      flattened([&host = services.host, answer](const OrError<pb::CityEntry>& back) {
        if (back && back->always_on()) host.wake(back->id());
        answer_in(&pb::Reply::mutable_undeleted, answer)(back);
      }));
}

}  // namespace borough::server
