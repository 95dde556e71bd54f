#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/city/command.hpp"
#include "core/city/description.hpp"
#include "core/city/reports.hpp"
#include "proto/city.pb.h"

// Between the core's types and their messages. What comes from a message is safe to use: numbers
// are clamped, and a tool or mover of a kind from a later version is left out.
namespace borough::codec {

pb::Position to_pb(TilePos pos);
TilePos from_pb(const pb::Position& pos);

pb::Size to_pb(Size size);
Size from_pb(const pb::Size& size);

pb::Rules to_pb(const RulesDescription& rules);
RulesDescription from_pb(const pb::Rules& message);

pb::Command::Set to_pb(const SetCommand& command);
SetCommand from_pb(const pb::Command::Set& message);

pb::Command to_pb(const Command& command);
std::optional<Command> from_pb(const pb::Command& message);

pb::Notice to_pb(const Notice& notice);
Notice from_pb(const pb::Notice& message);

pb::Movers to_pb(std::span<const Mover> movers);
std::vector<Mover> from_pb(const pb::Movers& message);

pb::Inspection to_pb(const Inspection& inspection);
Inspection from_pb(const pb::Inspection& message);

pb::History to_pb(std::span<const Series> history);
std::vector<Series> from_pb(const pb::History& message);

pb::History::LedgerLine to_pb(const LedgerLine& line);
LedgerLine from_pb(const pb::History::LedgerLine& line);

// To a number that can be added to and multiplied without overflow.
int clamped(std::int64_t number);

}  // namespace borough::codec
