#pragma once

#include "client/session/identity.hpp"
#include "client/session/requests.hpp"
#include "proto/link/link.hpp"
#include "proto/session.pb.h"

// Between a Session's plain data and the protocol's messages.
namespace borough::client {

pb::Hello hello_for(const Link& link, const Identity& identity);
pb::List to_pb(const LobbyQuery& query);
pb::Create to_pb(const NewCity& city);
pb::Subscription to_pb(const Subscription& view);
pb::Join to_pb(const JoinOptions& options);

// These may throw codec::Malformed.
Error from_pb(const pb::Error& error);
ServerInfo from_pb(const pb::Welcome& welcome);
CityEntry from_pb(const pb::CityEntry& entry);
LobbyPage from_pb(const pb::Lobby& lobby);
CreatedCity from_pb(const pb::Created& created);

}  // namespace borough::client
