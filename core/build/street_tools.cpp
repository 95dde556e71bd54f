#include "core/build/street_tools.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/build/classic_tools.hpp"
#include "core/build/job.hpp"

namespace borough {
namespace {

ToolSpec road_tool(std::string name, RoadClass road, Money price) {
  return {.name = std::move(name),
          .label = std::string(spec_of(road).label),
          .action = ToolAction::Road,
          .drag = DragShape::Line,
          .price = price,
          .price_over_water = 5 * price,
          .street = Street{road}.byte()};
}

ToolSpec fitting(std::string name, std::string label, ToolAction action, Street street,
                 Money price) {
  return {.name = std::move(name),
          .label = std::move(label),
          .action = action,
          .price = price,
          .street = street.byte()};
}

std::vector<ToolSpec> list_street_tools() {
  using enum ToolAction;
  std::vector<ToolSpec> tools = classic_tools();
  const auto road = std::ranges::find(tools, Road, &ToolSpec::action);
  *road = road_tool("road", RoadClass::Street, road->price);
  tools.insert(
      road + 1,
      {road_tool("dirt_road", RoadClass::Dirt, 4), road_tool("wide_street", RoadClass::Wide, 25),
       road_tool("avenue", RoadClass::Avenue, 35), road_tool("boulevard", RoadClass::Boulevard, 60),
       fitting("all_way_stop", "All-way stop", Control, {.control = borough::Control::AllWayStop},
               10),
       fitting("lights", "Traffic lights", Control, {.control = borough::Control::Lights}, 100),
       fitting("side_street_stop", "Side-street stop", Control,
               {.control = borough::Control::SideStreetStop}, 10),
       fitting("usual_control", "Usual control", Control, {}, 0),
       fitting("bus_stop", "Bus stop", Halt, {.halt = BusHalt::Stop}, 20),
       fitting("bus_depot", "Bus depot", Halt, {.halt = BusHalt::Depot}, 500)});
  tools.push_back(
      {"clinic", "Clinic", ToolAction::Building, DragShape::None, 500, 0, tiles::kHospital});
  return tools;
}

}  // namespace

const std::vector<ToolSpec>& street_tools() {
  static const std::vector<ToolSpec> tools = list_street_tools();
  return tools;
}

namespace build {
namespace {

bool restyle(Job& job, TilePos pos, Street street) {
  const std::uint8_t before = (*job.streets)[{pos.x, pos.y}];
  if (street.byte() != before) job.restyled.push_back({pos, before, street.byte()});
  return street.byte() != before;
}

}  // namespace

void class_roads(Job& job) {
  if (!job.streets) return;
  const RoadClass road = Street::from(job.tool.street).road;
  const auto is_wider = [&](TilePos pos) {
    return job.draft.contains(pos) &&
           spec_of(street_at(*job.streets, pos).road).rank > spec_of(road).rank &&
           traits(job.draft.map().at(pos).id).road != 0;
  };
  for (std::size_t index = 0; index < job.covered.size(); ++index) {
    const TilePos pos = job.covered[index];
    // A line that only crosses or meets a wider road leaves it as it is.
    const bool follows_wider = (index > 0 && is_wider(job.covered[index - 1])) ||
                               (index + 1 < job.covered.size() && is_wider(job.covered[index + 1]));
    if (is_wider(pos) && !follows_wider && !job.is_click()) continue;
    Street street = street_at(*job.streets, pos);
    street.road = road;
    // A new tile has been paid for already.
    const TileTraits& old = traits(job.draft.map().at(pos).id);
    if (restyle(job, pos, street) && old.road != 0)
      job.cost += old.over_water ? job.tool.price_over_water : job.tool.price;
  }
  std::ranges::sort(job.restyled, {}, &StreetEdit::pos);
}

Objection fit_street(Job& job) {
  job.covered = {job.from};
  const std::string label = in_lower_case(job.tool.label);
  if (job.streets == nullptr || traits(job.draft.at(job.from).id).road == 0)
    return Refusal{RefusalCause::Blocked, fmt::format("the {} needs a road", label), job.from};
  const Control control = shape_at(Network::Road, job.draft.map(), *job.streets, job.from).control;
  const Street fitted = Street::from(job.tool.street);
  Street street = street_at(*job.streets, job.from);
  if (job.tool.action == ToolAction::Control) {
    if (control == Control::None || control == Control::LevelCrossing)
      return Refusal{RefusalCause::Blocked, "a control needs a junction of three roads or four",
                     job.from};
    street.control = fitted.control;
  } else {
    if (control != Control::None)
      return Refusal{RefusalCause::Blocked, fmt::format("a {} cannot be in a junction", label),
                     job.from};
    street.halt = street.halt == fitted.halt ? BusHalt::None : fitted.halt;
  }
  if (!restyle(job, job.from, street))
    return Refusal{RefusalCause::NothingToDo, "the junction already has that control"};
  const bool removes = job.tool.action == ToolAction::Halt && street.halt == BusHalt::None;
  job.cost = removes ? 0 : job.tool.price;
  return std::nullopt;
}

}  // namespace build
}  // namespace borough
