#include "server/host/council.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace borough::server {
namespace {

bool is_reserved(const pb::Policy& policy, const RulesDescription& rules, const Command& command) {
  if (const auto* setting = std::get_if<SetCommand>(&command)) {
    const auto index = index_by_name(rules.figures, setting->figure);
    return (policy.reserve_speed() && setting->figure == "speed") ||
           (policy.reserve_disasters() && setting->figure == "disasters") ||
           (policy.reserve_tax() &&
            (setting->figure == "tax" || (index && rules.figures[*index].group == "budget")));
  }
  const auto index = index_by_name(rules.actions, std::get<ActCommand>(command).action);
  if (!index) return false;
  const ActionSpec& action = rules.actions[*index];
  return (policy.reserve_speed() && action.group == "time") ||
         ((policy.reserve_disasters() || policy.frozen()) &&
          (action.group == "disasters" || !action.warning.empty()));
}

// A rule from a later version would be stored, and not enforced.
bool has_unknown_rule(pb::Policy policy) {
  policy.clear_visibility();
  policy.clear_newcomers_build();
  policy.clear_allowance();
  policy.clear_vote_above();
  policy.clear_reserve_tax();
  policy.clear_reserve_speed();
  policy.clear_reserve_disasters();
  policy.clear_frozen();
  policy.clear_hush();
  return policy.ByteSizeLong() > 0;
}

pb::Proposal proposal_of(const Council::Motion& motion) {
  pb::Proposal proposal;
  proposal.set_number(motion.number);
  proposal.set_player(motion.by.player);
  proposal.set_name(motion.by.name);
  *proposal.mutable_build() = motion.order.command().build();
  proposal.mutable_ayes()->Add(motion.ayes.begin(), motion.ayes.end());
  proposal.mutable_noes()->Add(motion.noes.begin(), motion.noes.end());
  return proposal;
}

std::optional<Council::Motion> reopen(const StoredVote& vote) {
  pb::Proposal proposal;
  if (!proposal.ParseFromString(vote.proposal)) return std::nullopt;
  Council::Motion motion{.by = {static_cast<PlayerId>(proposal.player()), proposal.name(),
                                pb::BUILDER, vote.by_newcomer},
                         .number = proposal.number(),
                         .ends = wire::Clock::now() + limits::kTimeToVote,
                         .ayes = {proposal.ayes().begin(), proposal.ayes().end()},
                         .noes = {proposal.noes().begin(), proposal.noes().end()}};
  motion.order.set_once(vote.once);
  *motion.order.mutable_command()->mutable_build() = proposal.build();
  return motion;
}

}  // namespace

pb::Role newcomer_role(const pb::Policy& policy) {
  if (policy.visibility() == pb::Policy::PRIVATE) return pb::NO_ROLE;
  return policy.visibility() == pb::Policy::EVERYONE && policy.newcomers_build() ? pb::BUILDER
                                                                                 : pb::SPECTATOR;
}

Council::Council(const Society& stored) : spent_(stored.spent) {
  // Rules that cannot be read must not leave the city unguarded.
  if (!policy_.ParseFromString(stored.policy)) policy_.set_frozen(true);
  for (const StoredVote& vote : stored.votes) {
    last_number_ = vote.number;
    if (auto motion = reopen(vote)) motions_.push_back(std::move(*motion));
  }
}

OrError<void> Council::amend(const pb::Policy& changes) {
  if (!pb::Policy::Visibility_IsValid(changes.visibility()) || has_unknown_rule(changes))
    return refuse(pb::Error::UNSUPPORTED, "this server does not know that rule");
  if (changes.allowance() < 0 || changes.vote_above() < 0)
    return refuse(pb::Error::OUT_OF_RANGE, "an amount of money cannot be below 0");
  pb::Policy wanted = changes;
  wanted.clear_hush();
  policy_.MergeFrom(wanted);
  if (changes.has_allowance()) spent_.clear();
  policy_changed_ = true;
  return {};
}

void Council::hush_newcomers_after(PlayerId newest, std::int64_t now) {
  pb::Policy::Hush& hush = *policy_.mutable_hush();
  // A second ban must not give a voice to those whom the first has hushed.
  if (hush.until() <= now) hush.set_after_player(newest);
  hush.set_until(now + std::chrono::seconds(limits::kHushAfterBan).count());
}

bool Council::keeps_silent(const Standing& who) const {
  return who.newcomer && policy_.visibility() == pb::Policy::SPECTATORS;
}

OrError<void> Council::check_voice(const Standing& who, std::int64_t now) const {
  if (keeps_silent(who))
    return refuse(pb::Error::FORBIDDEN, "only those who were invited may speak in this city");
  if (who.muted) return refuse(pb::Error::FORBIDDEN, "the owner has muted you");
  const pb::Policy::Hush& hush = policy_.hush();
  if (!who.newcomer || hush.until() <= now || std::cmp_less_equal(who.player, hush.after_player()))
    return {};
  return refuse(pb::Error::FORBIDDEN,
                fmt::format("after a ban, new players may not speak here for another {} min, "
                            "unless the owner gives them a role",
                            (hush.until() - now + 59) / 60));
}

OrError<void> Council::check_unfrozen() const {
  if (!policy_.frozen()) return {};
  return refuse(pb::Error::FORBIDDEN, "the owner has frozen all building");
}

OrError<void> Council::check_unreserved(const Standing& who, const RulesDescription& rules,
                                        const Command& command) const {
  if (std::holds_alternative<BuildCommand>(command)) return check_unfrozen();
  if (who.newcomer)
    return refuse(pb::Error::FORBIDDEN, "a newcomer may only build, until made a builder");
  if (who.role == pb::OWNER || !is_reserved(policy_, rules, command)) return {};
  return refuse(pb::Error::FORBIDDEN, "the owner has reserved that");
}

bool Council::minds_prices(const Standing& who) const {
  return who.role != pb::OWNER && (policy_.allowance() > 0 || policy_.vote_above() > 0);
}

OrError<void> Council::check_allowance(const Standing& who, Money cost) const {
  const Money left = policy_.allowance() - spent_by(who.player);
  if (who.role == pb::OWNER || policy_.allowance() == 0 || cost <= left) return {};
  return refuse(pb::Error::CANNOT_AFFORD,
                fmt::format("you have {} of your allowance left, and this costs {}",
                            format_money(left), format_money(cost)));
}

std::optional<Money> Council::charge(const Standing& who, Money cost) {
  if (who.role == pb::OWNER || policy_.allowance() == 0 || cost == 0) return std::nullopt;
  Money& spent = spent_[who.player];
  return spent = std::max<Money>(spent + cost, 0);
}

Money Council::spent_by(PlayerId player) const {
  const auto found = spent_.find(player);
  return found == spent_.end() ? 0 : found->second;
}

bool Council::needs_vote(const Standing& who, Money cost) const {
  return who.role != pb::OWNER && policy_.vote_above() > 0 && cost > policy_.vote_above();
}

OrError<void> Council::propose(const Standing& who, const pb::Order& order,
                               wire::Clock::time_point now) {
  withdraw([&](const Standing& proposer) { return proposer.player == who.player; });
  if (std::ssize(motions_) >= limits::kOpenProposals)
    return refuse(pb::Error::BUSY, fmt::format("{} votes are open; try again when one has ended",
                                               limits::kOpenProposals));
  motions_.push_back({who, order, ++last_number_, now + limits::kTimeToVote, {who.player}});
  note_motions_changed();
  return {};
}

OrError<std::optional<Council::Verdict>> Council::vote(const Standing& who, const pb::Vote& vote,
                                                       int voters) {
  const auto motion = std::ranges::find(motions_, vote.proposal(), &Motion::number);
  if (motion == motions_.end()) return refuse(pb::Error::NOT_FOUND, "that vote has ended");
  if (who.newcomer) return refuse(pb::Error::FORBIDDEN, "a newcomer has no vote");
  (vote.aye() ? motion->ayes : motion->noes).insert(who.player);
  (vote.aye() ? motion->noes : motion->ayes).erase(who.player);
  note_motions_changed();

  const bool decides = who.role == pb::OWNER || (who.player == motion->by.player && !vote.aye());
  // Nobody passes their own motion by waiting for the others to leave.
  const int needed = std::max(voters / 2 + 1, 2);
  if (decides) return Verdict{close(motion), vote.aye()};
  if (std::ssize(motion->ayes) >= needed) return Verdict{close(motion), true};
  if (2 * std::ssize(motion->noes) >= voters) return Verdict{close(motion), false};
  return std::nullopt;
}

void Council::withdraw(const std::function<bool(const Standing&)>& is_proposer) {
  if (std::erase_if(motions_, [&](const Motion& open) { return is_proposer(open.by); }) > 0)
    note_motions_changed();
}

void Council::strike_votes_of(PlayerId player) {
  for (Motion& motion : motions_)
    if (motion.ayes.erase(player) + motion.noes.erase(player) > 0) note_motions_changed();
}

std::optional<Council::Motion> Council::take_lapsed(wire::Clock::time_point now) {
  if (motions_.empty() || motions_.front().ends > now) return std::nullopt;
  return close(motions_.begin());
}

std::optional<std::vector<StoredVote>> Council::take_votes_to_store() {
  if (!std::exchange(motions_unstored_, false)) return std::nullopt;
  std::vector<StoredVote> votes(motions_.size());
  std::ranges::transform(motions_, votes.begin(), [](const Motion& motion) {
    return StoredVote{static_cast<std::int64_t>(motion.number), motion.order.once(),
                      motion.by.newcomer, proposal_of(motion).SerializeAsString()};
  });
  return votes;
}

Council::Motion Council::close(std::vector<Motion>::iterator motion) {
  Motion closed = std::move(*motion);
  motions_.erase(motion);
  note_motions_changed();
  return closed;
}

void Council::take_news(pb::Company& company) {
  if (std::exchange(policy_changed_, false)) *company.mutable_policy() = policy_;
  if (std::exchange(motions_changed_, false)) describe_motions(company);
}

void Council::describe(pb::Company& company) const {
  *company.mutable_policy() = policy_;
  describe_motions(company);
}

void Council::describe_motions(pb::Company& company) const {
  pb::Company::Proposals& proposals = *company.mutable_proposals();
  for (const Motion& motion : motions_) *proposals.add_open() = proposal_of(motion);
}

}  // namespace borough::server
