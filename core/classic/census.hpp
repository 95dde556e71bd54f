#pragma once

#include <array>
#include <cstdint>

#include "core/world/catalogue.hpp"

namespace borough::classic {

// A value for each member of a small enumeration.
template <typename Key, typename Value, std::size_t Count>
struct Table : std::array<Value, Count> {
  constexpr Value& operator[](Key key) { return this->data()[static_cast<std::size_t>(key)]; }
  constexpr const Value& operator[](Key key) const {
    return this->data()[static_cast<std::size_t>(key)];
  }
};

template <typename Value>
using ByZone = Table<Zone, Value, kZones.size()>;

// A value for each level of difficulty.
template <typename Value>
using ByLevel = std::array<Value, 3>;

// A level of commerce or industry, or eight of residential population.
inline constexpr int kPeoplePerUnit = 160;

// C7.
struct Census {
  ByZone<int> zones{}, population{};
  Table<Building, int, static_cast<std::size_t>(Building::NuclearPlant) + 1> buildings{};
  int centres = 0, powered = 0;
  int roads = 0, rails = 0, fires = 0;
  bool operator==(const Census&) const = default;

  int residential() const { return population[Zone::Residential]; }
  int commercial() const { return population[Zone::Commercial]; }
  int industrial() const { return population[Zone::Industrial]; }
  int employment() const { return commercial() + industrial(); }
  int all_zones() const {
    return zones[Zone::Residential] + zones[Zone::Commercial] + zones[Zone::Industrial];
  }
  int unpowered() const { return centres - powered; }
  int stadiums() const { return buildings[Building::Stadium] + buildings[Building::FullStadium]; }
  int plants() const { return buildings[Building::CoalPlant] + buildings[Building::NuclearPlant]; }

  int total_population() const { return residential() / 8 + employment(); }
  std::int64_t jobs() const { return std::int64_t{kPeoplePerUnit} * employment(); }
  std::int64_t city_population() const {
    return std::int64_t{kPeoplePerUnit / 8} * residential() + jobs();
  }
};

}  // namespace borough::classic
