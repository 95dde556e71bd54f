#pragma once

#include <algorithm>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>

#include "core/town/rule_set.hpp"
#include "core/world/catalogue.hpp"

namespace borough::test {

// A town, played through the interface that the server uses.
class Game {
 public:
  explicit Game(const CityOptions& options = {.flat = true, .funds = 100'000})
      : city(town::rule_set().found(options).value().city) {}

  // As "road 0,1 5,1", "tax 9", "next 3" or "restart".
  Outcome attempt(const std::string& move) const {
    std::istringstream words(move);
    std::string verb;
    words >> verb;
    if (verb == "restart") return city->apply(ActCommand{verb});
    int number = 1;
    if (verb == "next") {
      Outcome outcome;
      for (number = words >> number ? number : 1; number > 0; --number)
        outcome = city->apply(ActCommand{"next_month"});
      return outcome;
    }
    if (verb == "tax" || verb == "speed") {
      words >> number;
      return city->apply(SetCommand{verb, number});
    }
    TilePos from;
    TilePos to;
    char comma = 0;
    words >> from.x >> comma >> from.y;
    return city->apply(BuildCommand{verb, from, words >> to.x >> comma >> to.y ? to : from});
  }

  // Moves with ";" or a line's end between them. None may be refused.
  void play(std::string moves) const {
    std::ranges::replace(moves, ';', '\n');
    std::istringstream lines(moves);
    for (std::string move; std::getline(lines, move);)
      if (const Outcome outcome = attempt(move); !outcome)
        throw std::runtime_error(move + ": " + outcome.error().message);
  }

  std::int64_t operator[](std::string_view figure) const {
    return city->figures().at(index_by_name(city->rules().figures, figure).value());
  }
  bool has_done(int lesson) const { return (*this)["lesson_" + std::to_string(lesson)] == 1; }
  int lessons_done() const {
    int done = 0;
    for (int lesson = 1; lesson <= 12; ++lesson) done += has_done(lesson) ? 1 : 0;
    return done;
  }
  TileId at(TilePos pos) const { return city->tiles().at(pos).id; }
  int level(TilePos pos) const { return traits(at(pos)).level; }
  std::string reading(TilePos pos, std::string_view label) const {
    const Inspection seen = city->inspect(pos);
    return std::ranges::find(seen.readings, label, &Reading::label)->value;
  }
  std::string verdict(TilePos pos) const { return city->inspect(pos).verdict; }

  std::unique_ptr<Simulation> city;
};

}  // namespace borough::test
