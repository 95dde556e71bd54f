#include "proto/codec/convert.hpp"

#include <algorithm>

#include "core/world/catalogue.hpp"

namespace borough::codec {
namespace {

// The core's enumerations have the protocol's numbers.
template <typename To>
constexpr To same_number(auto from) {
  return static_cast<To>(static_cast<int>(from));
}
static_assert(same_number<ToolAction>(pb::Rules::Tool::HALT) == ToolAction::Halt);
static_assert(same_number<DragShape>(pb::Rules::Tool::AREA) == DragShape::Area);
static_assert(same_number<Unit>(pb::Rules::Figure::SWITCH) == Unit::Switch);
static_assert(same_number<OverlayScale>(pb::Rules::Overlay::STREETS) == OverlayScale::Streets);
static_assert(same_number<NoticeKind>(pb::Notice::DISASTER) == NoticeKind::Disaster);
static_assert(same_number<MoverKind>(pb::Movers::Mover::EXPLOSION) == MoverKind::Explosion);

template <typename To>
To known_or_first(auto from, bool (*is_valid)(int)) {
  return is_valid(from) ? same_number<To>(from) : To{};
}

template <typename Field>
auto vector_of(const Field& field) {
  return std::vector<typename Field::value_type>(field.begin(), field.end());
}

void assign(auto* field, const auto& values) { field->Assign(values.begin(), values.end()); }

auto* add_named(auto* field, const auto& spec) {
  auto* message = field->Add();
  message->set_name(spec.name);
  message->set_label(spec.label);
  return message;
}

bool is_usable(const pb::Rules::Tool& tool) {
  // Keeps the price of a drag over the largest map far from overflow.
  constexpr Money kMaxPrice = 1'000'000'000;
  const auto fair = [](Money price) { return price >= 0 && price <= kMaxPrice; };
  if (!pb::Rules::Tool::Action_IsValid(tool.action()) ||
      !pb::Rules::Tool::Drag_IsValid(tool.drag()) || tool.building() >= tiles::kCount ||
      !fair(tool.price()) || !fair(tool.price_over_water()))
    return false;
  const auto building = static_cast<TileId>(tool.building());
  return tool.action() != pb::Rules::Tool::BUILDING ||
         (traits(building).building != Building::None && traits(building).centre == building);
}

}  // namespace

int clamped(std::int64_t number) {
  constexpr std::int64_t kFarOffAnyMap = 32'767;
  return static_cast<int>(std::clamp(number, -kFarOffAnyMap, kFarOffAnyMap));
}

pb::Position to_pb(TilePos pos) {
  pb::Position message;
  message.set_x(pos.x);
  message.set_y(pos.y);
  return message;
}

TilePos from_pb(const pb::Position& pos) { return {clamped(pos.x()), clamped(pos.y())}; }

pb::Size to_pb(Size size) {
  pb::Size message;
  message.set_width(std::max(size.width, 0));
  message.set_height(std::max(size.height, 0));
  return message;
}

Size from_pb(const pb::Size& size) { return {clamped(size.width()), clamped(size.height())}; }

pb::Rules to_pb(const RulesDescription& rules) {
  pb::Rules message;
  message.set_name(rules.name);
  message.set_label(rules.label);
  message.set_version(rules.version);
  *message.mutable_default_size() = to_pb(rules.default_size);
  *message.mutable_min_size() = to_pb(rules.min_size);
  *message.mutable_max_size() = to_pb(rules.max_size);
  assign(message.mutable_levels(), rules.levels);
  assign(message.mutable_export_formats(), rules.export_formats);
  message.set_has_ledger(rules.has_ledger);
  message.set_has_borders(rules.has_borders);
  message.set_based_on(rules.based_on);
  message.set_undo_until(rules.undo_until);
  for (const ToolSpec& spec : rules.tools) {
    auto* tool = add_named(message.mutable_tools(), spec);
    tool->set_action(same_number<pb::Rules::Tool::Action>(spec.action));
    tool->set_drag(same_number<pb::Rules::Tool::Drag>(spec.drag));
    tool->set_price(spec.price);
    tool->set_price_over_water(spec.price_over_water);
    tool->set_building(number_of(spec.building));
    tool->set_by_the_tile(spec.by_the_tile);
    tool->set_street(spec.street);
  }
  for (const FigureSpec& spec : rules.figures) {
    auto* figure = add_named(message.mutable_figures(), spec);
    figure->set_group(spec.group);
    figure->set_unit(same_number<pb::Rules::Figure::Unit>(spec.unit));
    figure->set_min(spec.min);
    figure->set_max(spec.max);
    figure->set_settable(spec.settable);
    assign(figure->mutable_choices(), spec.choices);
    figure->set_hint(spec.hint);
  }
  for (const OverlaySpec& spec : rules.overlays) {
    auto* overlay = add_named(message.mutable_overlays(), spec);
    overlay->set_block_side(spec.block_side);
    overlay->set_scale(same_number<pb::Rules::Overlay::Scale>(spec.scale));
    assign(overlay->mutable_legend(), spec.legend);
  }
  for (const ActionSpec& spec : rules.actions) {
    auto* action = add_named(message.mutable_actions(), spec);
    action->set_group(spec.group);
    action->set_warning(spec.warning);
  }
  for (const RulebookSection& spec : rules.rulebook) {
    auto* section = message.add_rulebook();
    section->set_heading(spec.heading);
    section->set_text(spec.text);
  }
  for (const StartSpec& spec : rules.starts) {
    auto* start = add_named(message.mutable_starts(), spec);
    start->set_summary(spec.summary);
    start->set_needs_file(spec.needs_file);
  }
  return message;
}

RulesDescription from_pb(const pb::Rules& message) {
  RulesDescription rules{.name = message.name(),
                         .label = message.label(),
                         .version = clamped(message.version()),
                         .default_size = from_pb(message.default_size()),
                         .min_size = from_pb(message.min_size()),
                         .max_size = from_pb(message.max_size()),
                         .levels = vector_of(message.levels()),
                         .export_formats = vector_of(message.export_formats()),
                         .has_ledger = message.has_ledger(),
                         .undo_until = message.undo_until(),
                         .has_borders = message.has_borders(),
                         .based_on = message.based_on()};
  for (const auto& tool : message.tools()) {
    if (!is_usable(tool)) continue;
    rules.tools.push_back({tool.name(), tool.label(), same_number<ToolAction>(tool.action()),
                           same_number<DragShape>(tool.drag()), tool.price(),
                           tool.price_over_water(), static_cast<TileId>(tool.building()),
                           tool.by_the_tile(), static_cast<std::uint8_t>(tool.street())});
  }
  for (const auto& figure : message.figures())
    rules.figures.push_back({figure.name(), figure.label(), figure.group(),
                             known_or_first<Unit>(figure.unit(), pb::Rules::Figure::Unit_IsValid),
                             figure.min(), std::max(figure.min(), figure.max()), figure.settable(),
                             vector_of(figure.choices()), figure.hint()});
  for (const auto& overlay : message.overlays())
    rules.overlays.push_back(
        {overlay.name(), overlay.label(), std::clamp(clamped(overlay.block_side()), 1, kMaxMapSide),
         known_or_first<OverlayScale>(overlay.scale(), pb::Rules::Overlay::Scale_IsValid),
         vector_of(overlay.legend())});
  for (const auto& action : message.actions())
    rules.actions.push_back({action.name(), action.label(), action.group(), action.warning()});
  for (const auto& section : message.rulebook())
    rules.rulebook.push_back({section.heading(), section.text()});
  for (const auto& start : message.starts())
    rules.starts.push_back({start.name(), start.label(), start.summary(), start.needs_file()});
  return rules;
}

pb::Command::Set to_pb(const SetCommand& command) {
  pb::Command::Set message;
  message.set_figure(command.figure);
  message.set_value(command.value);
  return message;
}

SetCommand from_pb(const pb::Command::Set& message) { return {message.figure(), message.value()}; }

namespace {

pb::Command::Build build_to_pb(const BuildCommand& build) {
  pb::Command::Build message;
  message.set_tool(build.tool);
  *message.mutable_from() = to_pb(build.from);
  if (build.to != build.from) *message.mutable_to() = to_pb(build.to);
  if (build.price_shown) message.set_price_shown(*build.price_shown);
  return message;
}

BuildCommand build_from_pb(const pb::Command::Build& build) {
  return {build.tool(), from_pb(build.from()), from_pb(build.has_to() ? build.to() : build.from()),
          build.has_price_shown() ? std::optional<Money>(build.price_shown()) : std::nullopt};
}

}  // namespace

pb::Command to_pb(const Command& command) {
  pb::Command message;
  if (const auto* build = std::get_if<BuildCommand>(&command)) {
    *message.mutable_build() = build_to_pb(*build);
  } else if (const auto* set = std::get_if<SetCommand>(&command)) {
    *message.mutable_set() = to_pb(*set);
  } else {
    message.mutable_act()->set_action(std::get<ActCommand>(command).action);
  }
  return message;
}

std::optional<Command> from_pb(const pb::Command& message) {
  if (message.has_set()) return from_pb(message.set());
  if (message.has_act()) return ActCommand{message.act().action()};
  if (!message.has_build()) return std::nullopt;
  return build_from_pb(message.build());
}

pb::Notice to_pb(const Notice& notice) {
  pb::Notice message;
  message.set_kind(same_number<pb::Notice::Kind>(notice.kind));
  message.set_subject(notice.subject);
  message.set_text(notice.text);
  message.set_month(notice.month);
  if (notice.where) *message.mutable_where() = to_pb(*notice.where);
  return message;
}

Notice from_pb(const pb::Notice& message) {
  return {known_or_first<NoticeKind>(message.kind(), pb::Notice::Kind_IsValid), message.subject(),
          message.text(), message.month(),
          message.has_where() ? std::optional(from_pb(message.where())) : std::nullopt};
}

pb::Movers to_pb(std::span<const Mover> movers) {
  pb::Movers message;
  for (const Mover& mover : movers) {
    pb::Movers::Mover& out = *message.add_all();
    out.set_id(mover.id);
    out.set_kind(same_number<pb::Movers::Mover::Kind>(mover.kind));
    out.set_x(mover.x);
    out.set_y(mover.y);
    out.set_heading(mover.heading);
  }
  return message;
}

std::vector<Mover> from_pb(const pb::Movers& message) {
  std::vector<Mover> movers;
  for (const auto& mover : message.all()) {
    if (!pb::Movers::Mover::Kind_IsValid(mover.kind())) continue;
    movers.push_back({mover.id(), same_number<MoverKind>(mover.kind()), clamped(mover.x()),
                      clamped(mover.y()), static_cast<int>(mover.heading() % kHeadings.size())});
  }
  return movers;
}

pb::Inspection to_pb(const Inspection& inspection) {
  pb::Inspection message;
  message.set_title(inspection.title);
  message.set_verdict(inspection.verdict);
  for (const TilePos pos : inspection.route) *message.add_route() = to_pb(pos);
  assign(message.mutable_tools(), inspection.tools);
  for (const Reading& reading : inspection.readings) {
    pb::Inspection::Reading& out = *message.add_readings();
    out.set_label(reading.label);
    out.set_value(reading.value);
    if (reading.where) *out.mutable_where() = to_pb(*reading.where);
  }
  for (const Remedy& remedy : inspection.remedies) {
    pb::Inspection::Remedy& out = *message.add_remedies();
    out.set_label(remedy.label);
    out.set_cost(remedy.cost);
    for (const BuildCommand& build : remedy.builds) *out.add_builds() = build_to_pb(build);
  }
  for (const WorkerEntry& worker : inspection.workers) {
    pb::Inspection::Worker& out = *message.add_workers();
    out.set_id(worker.id);
    out.set_label(worker.label);
  }
  if (inspection.where) *message.mutable_where() = to_pb(*inspection.where);
  message.set_vehicle(inspection.vehicle);
  return message;
}

Inspection from_pb(const pb::Inspection& message) {
  Inspection inspection{
      .title = message.title(), .verdict = message.verdict(), .tools = vector_of(message.tools())};
  for (const pb::Position& pos : message.route()) inspection.route.push_back(from_pb(pos));
  for (const auto& reading : message.readings()) {
    inspection.readings.push_back({reading.label(), reading.value()});
    if (reading.has_where()) inspection.readings.back().where = from_pb(reading.where());
  }
  for (const auto& remedy : message.remedies()) {
    Remedy& out = inspection.remedies.emplace_back(Remedy{remedy.label(), remedy.cost()});
    for (const auto& build : remedy.builds()) out.builds.push_back(build_from_pb(build));
  }
  for (const auto& worker : message.workers())
    inspection.workers.push_back({worker.id(), worker.label()});
  if (message.has_where()) inspection.where = from_pb(message.where());
  inspection.vehicle = message.vehicle();
  return inspection;
}

pb::History to_pb(std::span<const Series> history) {
  pb::History message;
  for (const Series& series : history) {
    auto* out = add_named(message.mutable_series(), series);
    assign(out->mutable_monthly(), series.monthly);
    assign(out->mutable_yearly(), series.yearly);
  }
  return message;
}

std::vector<Series> from_pb(const pb::History& message) {
  std::vector<Series> history;
  for (const auto& series : message.series())
    history.push_back(
        {series.name(), series.label(), vector_of(series.monthly()), vector_of(series.yearly())});
  return history;
}

pb::History::LedgerLine to_pb(const LedgerLine& line) {
  pb::History::LedgerLine message;
  message.set_month(line.month);
  message.set_income(line.income);
  message.set_upkeep(line.upkeep);
  message.set_balance(line.balance);
  message.set_changes(line.changes);
  return message;
}

LedgerLine from_pb(const pb::History::LedgerLine& line) {
  return {line.month(), line.income(), line.upkeep(), line.balance(), line.changes()};
}

}  // namespace borough::codec
