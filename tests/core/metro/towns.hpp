#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/metro/city.hpp"

namespace borough::metro {

// A flat metro city of 64 x 32 tiles, with money and no disasters.
struct Town {
  Town();

  Outcome try_to(const std::string& tool, TilePos from, TilePos to) const;
  Money build(const std::string& tool, TilePos from, TilePos to) const {
    return try_to(tool, from, to).value().cost;
  }
  Money build(const std::string& tool, TilePos at) const { return build(tool, at, at); }
  void grow(TilePos centre, Zone zone, int level = 4) const;
  // Homes and shops along both sides of row 16: by turns, or each kind at its own end.
  void lay_out_street(bool mixed, const std::string& way = "road", int level = 4) const;

  // The zones stand still meanwhile.
  void run_traffic(int ticks) const;
  bool run_traffic_until(const std::function<bool()>& done) const;

  std::unique_ptr<City> city;
};

}  // namespace borough::metro
