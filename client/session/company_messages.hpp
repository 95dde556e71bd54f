#pragma once

#include "client/session/company.hpp"
#include "proto/sharing.pb.h"

namespace borough::client {

pb::Invite to_pb(const InviteTerms& terms);
pb::Policy to_pb(const Policy& changes);
pb::Cursor to_pb(const Cursor& cursor);
pb::Post to_pb(const Post& draft);

Role role_in(pb::Role role);
Visibility visibility_in(pb::Policy::Visibility visibility);
Invitation from_pb(const pb::Invitation& invitation);
Policy from_pb(const pb::Policy& policy);
Post from_pb(const pb::Post& post);
// These may throw codec::Malformed.
People from_pb(const pb::People& people);
CompanyChanges update(Company& company, const pb::Company& news);

}  // namespace borough::client
