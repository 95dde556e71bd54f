#include "client/session/company_messages.hpp"
#include "client/session/handlers.hpp"
#include "client/session/session_state.hpp"

namespace borough::client {

const Company& Session::company() const { return state_->company; }

void Session::invite(const std::string& city, Role role, Reply<std::string> reply) {
  invite_on_terms(city, {role},
                  [reply = std::move(reply)](const std::expected<Invitation, Error>& made) {
                    if (reply)
                      reply(made ? std::expected<std::string, Error>(made->link)
                                 : std::unexpected(made.error()));
                  });
}

void Session::invite_on_terms(const std::string& city, const InviteTerms& terms,
                              Reply<Invitation> reply) {
  pb::Request request = state_->about(city);
  *request.mutable_invite() = to_pb(terms);
  state_->ask(request, pb::Reply::kInvitation,
              handler_for(std::move(reply),
                          [](const pb::Reply& got) { return from_pb(got.invitation()); }));
}

void Session::invitations(const std::string& city, Reply<std::vector<Invitation>> reply) {
  pb::Request request = state_->about(city);
  request.mutable_invitations();
  state_->ask(request, pb::Reply::kInvitations,
              handler_for(std::move(reply), [](const pb::Reply& got) {
                std::vector<Invitation> all;
                for (const pb::Invitation& each : got.invitations().all())
                  all.push_back(from_pb(each));
                return all;
              }));
}

void Session::revoke(const std::string& city, std::uint64_t invitation, Reply<Done> reply) {
  pb::Request request = state_->about(city);
  request.mutable_revoke()->set_number(invitation);
  state_->ask(request, pb::Reply::kDone, handler_for(std::move(reply)));
}

void Session::members(const std::string& city, const std::string& search, Reply<People> reply) {
  pb::Request request = state_->about(city);
  request.mutable_members()->set_search(search);
  state_->ask(request, pb::Reply::kMembers, handler_for(std::move(reply), [](const pb::Reply& got) {
                return from_pb(got.members());
              }));
}

void Session::moderate(const std::string& city, PlayerId player, Measure measure,
                       Reply<Done> reply) {
  pb::Request request = state_->about(city);
  request.mutable_moderate()->set_player(player);
  request.mutable_moderate()->set_measure(static_cast<pb::Moderate::Measure>(measure));
  state_->ask(request, pb::Reply::kDone, handler_for(std::move(reply)));
}

void Session::govern(const std::string& city, const Policy& changes, Reply<Policy> reply) {
  pb::Request request = state_->about(city);
  *request.mutable_govern() = to_pb(changes);
  state_->ask(request, pb::Reply::kPolicy, handler_for(std::move(reply), [](const pb::Reply& got) {
                return from_pb(got.policy());
              }));
}

void Session::point(const Cursor& cursor) {
  if (state() != ConnectionState::Connected || city() == nullptr) return;
  pb::Request request;
  *request.mutable_point() = to_pb(cursor);
  state_->ask(request, pb::Reply::kDone, {});
}

void Session::post(const Post& draft, Reply<Post> reply) {
  pb::Request request;
  *request.mutable_post() = to_pb(draft);
  state_->ask(request, pb::Reply::kPosted, handler_for(std::move(reply), [](const pb::Reply& got) {
                return from_pb(got.posted());
              }));
}

void Session::unmark(std::uint64_t marker, Reply<Done> reply) {
  pb::Request request;
  request.mutable_unmark()->set_number(marker);
  state_->ask(request, pb::Reply::kDone, handler_for(std::move(reply)));
}

void Session::vote(std::uint64_t proposal, bool aye, Reply<Done> reply) {
  pb::Request request;
  request.mutable_vote()->set_proposal(proposal);
  request.mutable_vote()->set_aye(aye);
  state_->ask(request, pb::Reply::kDone, handler_for(std::move(reply)));
}

}  // namespace borough::client
