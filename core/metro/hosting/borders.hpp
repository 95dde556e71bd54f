#pragma once

#include "core/city/borders.hpp"
#include "core/metro/city.hpp"

namespace borough {
class SnapshotReader;
class SnapshotWriter;
}  // namespace borough

namespace borough::metro {

class CityBorders final : public Borders {
 public:
  explicit CityBorders(City& city) : city_(city) {}

  BorderCount count(Side side) const override { return city_.region.at(side).count; }
  BorderFlow flow(Side side) const override;
  void reset(Side side, std::int64_t term) override;
  void receive(Side side, std::string_view batch) override;
  std::string send(Side side) override;

 private:
  City& city_;
};

void describe_region_figures(std::vector<FigureSpec>& figures);
void add_region_figures(const Region& region, std::vector<std::int64_t>& values);

void write_region(SnapshotWriter& writer, const Region& region);
void read_region(SnapshotReader& reader, Region& region);

}  // namespace borough::metro
