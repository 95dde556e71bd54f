#include <algorithm>
#include <utility>

#include "client/session/handlers.hpp"
#include "client/session/messages.hpp"
#include "client/session/session_state.hpp"
#include "proto/codec/convert.hpp"

namespace borough::client {
namespace {

constexpr int kMaxRegionCities = 256;

Border border_in(const pb::Border& given, const Region& region) {
  const auto is_listed = [&](const std::string& id) {
    return std::ranges::count(region.cities, id, &CityEntry::id) == 1;
  };
  if (given.edge() == pb::NO_EDGE || !pb::Edge_IsValid(given.edge()) || !is_listed(given.city()) ||
      !is_listed(given.neighbour()))
    throw codec::Malformed("a border of the region leads nowhere");
  Border border{given.city(), static_cast<Side>(given.edge() - pb::NORTH), given.neighbour(),
                given.agreed()};
  if (given.open())
    border.flow = {codec::clamped(given.gates()), codec::clamped(given.commuters()), given.wages()};
  return border;
}

Region region_in(const pb::Reply& reply) {
  const pb::Region& given = reply.region();
  if (given.cities().empty() || given.cities_size() > kMaxRegionCities ||
      given.borders_size() > given.cities_size() * std::ssize(kSides))
    throw codec::Malformed("the region has no city, or too many");
  Region region;
  for (const pb::CityEntry& entry : given.cities()) region.cities.push_back(from_pb(entry));
  for (const pb::Border& border : given.borders())
    region.borders.push_back(border_in(border, region));
  return region;
}

}  // namespace

const CityEntry& Region::city(const std::string& id) const {
  return *std::ranges::find(cities, id, &CityEntry::id);
}

const Border* Region::facing(const Border& border) const {
  const auto found = std::ranges::find_if(borders, [&](const Border& other) {
    return other.city == border.neighbour && other.neighbour == border.city &&
           other.side == opposite(border.side);
  });
  return found == borders.end() ? nullptr : &*found;
}

void Session::region(const std::string& city, bool thumbnails, Reply<Region> reply) {
  pb::Request request = state_->about(city);
  request.mutable_region()->set_thumbnails(thumbnails);
  state_->ask(request, pb::Reply::kRegion, handler_for(std::move(reply), region_in));
}

void Session::link_to(const std::string& city, const std::string& neighbour,
                      std::optional<Side> side, Reply<Region> reply) {
  pb::Request request = state_->about(city);
  request.mutable_link_to()->set_city(neighbour);
  if (side)
    request.mutable_link_to()->set_edge(
        static_cast<pb::Edge>(pb::NORTH + std::to_underlying(*side)));
  state_->ask(request, pb::Reply::kRegion, handler_for(std::move(reply), region_in));
}

void Session::unlink(const std::string& city, const std::string& neighbour, Reply<Region> reply) {
  pb::Request request = state_->about(city);
  request.mutable_unlink()->set_city(neighbour);
  state_->ask(request, pb::Reply::kRegion, handler_for(std::move(reply), region_in));
}

}  // namespace borough::client
