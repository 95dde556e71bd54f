#include "client/session/company_messages.hpp"

#include <algorithm>
#include <limits>

#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/codec/text.hpp"

namespace borough::client {
namespace {

// Well above the limits of today's server.
constexpr int kMaxListed = 1000;
constexpr std::size_t kMaxTextBytes = 4096;
constexpr std::size_t kChatKept = 200;

const auto& bounded(const auto& list) {
  if (list.size() > kMaxListed) throw codec::Malformed("a list of people or posts is too long");
  return list;
}

std::string one_line(const std::string& text) {
  return codec::printable(std::string_view(text).substr(0, kMaxTextBytes));
}

Money amount_in(std::int64_t amount) {
  return std::clamp<Money>(amount, 0, std::numeric_limits<Money>::max() / 2);
}

Cursor cursor_in(const pb::Cursor& message) {
  Cursor cursor{.tool = one_line(message.tool()), .zoom = codec::clamped(message.zoom())};
  if (message.has_at()) cursor.at = codec::from_pb(message.at());
  if (message.has_from()) cursor.from = codec::from_pb(message.from());
  if (message.has_looking_at()) cursor.looking_at = codec::from_pb(message.looking_at());
  return cursor;
}

Proposal proposal_in(const pb::Proposal& message) {
  pb::Command command;
  *command.mutable_build() = message.build();
  return {message.number(),
          message.player(),
          one_line(message.name()),
          std::get<BuildCommand>(codec::from_pb(command).value()),
          {bounded(message.ayes()).begin(), message.ayes().end()},
          {bounded(message.noes()).begin(), message.noes().end()}};
}

void take_posts(Company& company, const pb::Company& news, CompanyChanges& changes) {
  for (const pb::Post& message : bounded(news.posts())) {
    if (message.kind() != pb::Post::CHAT && message.kind() != pb::Post::PING) continue;
    const Post post = from_pb(message);
    if (post.kind == PostKind::Chat) {
      if (!company.chat.empty() && post.number <= company.chat.back().number) continue;
      if (company.chat.size() == kChatKept) company.chat.erase(company.chat.begin());
      company.chat.push_back(post);
    }
    if (!news.whole()) changes.posts.push_back(post);
  }
}

void take_cursors(Company& company, const pb::Company& news, CompanyChanges& changes) {
  for (const pb::Cursor& cursor : bounded(news.cursors())) {
    if (company.cursors.size() >= kMaxListed && !company.cursors.contains(cursor.player()))
      continue;
    company.cursors[cursor.player()] = cursor_in(cursor);
    changes.cursors.push_back(cursor.player());
  }
  if (news.has_present())
    std::erase_if(company.cursors, [&](const auto& cursor) {
      const Person* person = company.find(cursor.first);
      return person == nullptr || person->muted;
    });
}

}  // namespace

const Person* Company::find(PlayerId player) const {
  const auto found = std::ranges::find(present.first, player, &Person::player);
  return found == present.first.end() ? nullptr : &*found;
}

pb::Invite to_pb(const InviteTerms& terms) {
  pb::Invite invite;
  invite.set_role(static_cast<pb::Role>(terms.role));
  invite.set_seconds(std::clamp<std::int64_t>(terms.lifetime.count(), 0,
                                              std::numeric_limits<std::uint32_t>::max()));
  invite.set_uses(std::max(terms.uses, 0));
  return invite;
}

pb::Policy to_pb(const Policy& changes) {
  pb::Policy policy;
  if (changes.visibility)
    policy.set_visibility(static_cast<pb::Policy::Visibility>(*changes.visibility));
  if (changes.newcomers_build) policy.set_newcomers_build(*changes.newcomers_build);
  if (changes.allowance) policy.set_allowance(*changes.allowance);
  if (changes.vote_above) policy.set_vote_above(*changes.vote_above);
  if (changes.reserve_tax) policy.set_reserve_tax(*changes.reserve_tax);
  if (changes.reserve_speed) policy.set_reserve_speed(*changes.reserve_speed);
  if (changes.reserve_disasters) policy.set_reserve_disasters(*changes.reserve_disasters);
  if (changes.frozen) policy.set_frozen(*changes.frozen);
  return policy;
}

pb::Cursor to_pb(const Cursor& cursor) {
  pb::Cursor message;
  if (cursor.at) *message.mutable_at() = codec::to_pb(*cursor.at);
  if (cursor.from) *message.mutable_from() = codec::to_pb(*cursor.from);
  if (cursor.looking_at) *message.mutable_looking_at() = codec::to_pb(*cursor.looking_at);
  message.set_tool(cursor.tool);
  message.set_zoom(std::max(cursor.zoom, 0));
  return message;
}

pb::Post to_pb(const Post& draft) {
  pb::Post post;
  post.set_kind(static_cast<pb::Post::Kind>(draft.kind));
  post.set_text(codec::valid_utf8(draft.text));
  *post.mutable_where() = codec::to_pb(draft.where);
  return post;
}

Role role_in(pb::Role role) {
  return pb::Role_IsValid(role) ? static_cast<Role>(role) : Role::None;
}

Visibility visibility_in(pb::Policy::Visibility visibility) {
  return pb::Policy::Visibility_IsValid(visibility) ? static_cast<Visibility>(visibility)
                                                    : Visibility::Private;
}

Invitation from_pb(const pb::Invitation& invitation) {
  return {invitation.link(),       invitation.id(),   role_in(invitation.role()),
          invitation.expires_at(), invitation.uses(), invitation.used()};
}

Policy from_pb(const pb::Policy& policy) {
  return {
      visibility_in(policy.visibility()), policy.newcomers_build(), amount_in(policy.allowance()),
      amount_in(policy.vote_above()),     policy.reserve_tax(),     policy.reserve_speed(),
      policy.reserve_disasters(),         policy.frozen()};
}

Post from_pb(const pb::Post& post) {
  return {pb::Post::Kind_IsValid(post.kind()) ? static_cast<PostKind>(post.kind()) : PostKind::Chat,
          one_line(post.text()),
          codec::from_pb(post.where()),
          post.number(),
          post.player(),
          one_line(post.name()),
          post.at()};
}

People from_pb(const pb::People& people) {
  People result{.total = people.total()};
  for (const pb::Person& person : bounded(people.first()))
    result.first.push_back({person.player(), one_line(person.name()), role_in(person.role()),
                            person.muted(), person.banned(), amount_in(person.spent()),
                            person.newcomer()});
  return result;
}

CompanyChanges update(Company& company, const pb::Company& news) {
  const bool whole = news.whole();
  CompanyChanges changes{whole, whole || news.has_present(), whole || news.has_markers(),
                         whole || news.has_proposals(), whole || news.has_policy()};
  if (whole) company = {};
  if (changes.present) company.present = from_pb(news.present());
  if (changes.policy) company.policy = from_pb(news.policy());
  if (changes.markers) company.markers.clear();
  for (const pb::Post& marker : bounded(news.markers().all()))
    company.markers.push_back(from_pb(marker));
  if (changes.proposals) company.proposals.clear();
  for (const pb::Proposal& proposal : bounded(news.proposals().open()))
    company.proposals.push_back(proposal_in(proposal));
  take_cursors(company, news, changes);
  take_posts(company, news, changes);
  return changes;
}

}  // namespace borough::client
