#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "core/city/description.hpp"
#include "proto/wire/loop.hpp"
#include "server/access/players.hpp"

namespace borough::server {

// What someone who comes uninvited may do.
pb::Role newcomer_role(const pb::Policy& policy);

// The owner's rules for a city at work: what is reserved, the allowances, and the votes.
class Council {
 public:
  struct Motion {
    Standing by{};
    pb::Order order{};  // With its price.
    std::uint64_t number = 0;
    wire::Clock::time_point ends{};
    std::set<PlayerId> ayes{}, noes{};
  };
  struct Verdict {
    Motion motion{};
    bool passed = false;
  };

  // Votes that were open get their whole time again, since nobody could vote meanwhile.
  explicit Council(const Society& stored);

  const pb::Policy& policy() const { return policy_; }
  OrError<void> amend(const pb::Policy& changes);

  // Anyone can make a new identity. So for a while, those made after this player cannot speak.
  void hush_newcomers_after(PlayerId newest, std::int64_t now);
  // Whether the city's rules silence this player, as they do others, for no fault of their own.
  bool keeps_silent(const Standing& who) const;
  OrError<void> check_voice(const Standing& who, std::int64_t now) const;

  OrError<void> check_unfrozen() const;
  OrError<void> check_unreserved(const Standing& who, const RulesDescription& rules,
                                 const Command& command) const;

  bool minds_prices(const Standing& who) const;
  OrError<void> check_allowance(const Standing& who, Money cost) const;
  // Returns what the player has now spent, if that is counted.
  std::optional<Money> charge(const Standing& who, Money cost);
  Money spent_by(PlayerId player) const;

  bool needs_vote(const Standing& who, Money cost) const;
  // It replaces that player's open motion.
  OrError<void> propose(const Standing& who, const pb::Order& order, wire::Clock::time_point now);
  // An owner's vote decides. Otherwise it takes more than half of the voters.
  OrError<std::optional<Verdict>> vote(const Standing& who, const pb::Vote& vote, int voters);
  void withdraw(const std::function<bool(const Standing&)>& is_proposer);
  void strike_votes_of(PlayerId player);
  std::optional<Motion> take_lapsed(wire::Clock::time_point now);
  // All the open votes, if they have changed since the last call.
  std::optional<std::vector<StoredVote>> take_votes_to_store();

  bool has_news() const { return policy_changed_ || motions_changed_ || !motions_.empty(); }
  void take_news(pb::Company& company);
  void describe(pb::Company& company) const;

 private:
  void describe_motions(pb::Company& company) const;
  void note_motions_changed() { motions_changed_ = motions_unstored_ = true; }
  Motion close(std::vector<Motion>::iterator motion);

  pb::Policy policy_;
  std::map<PlayerId, Money> spent_;
  std::vector<Motion> motions_;  // Oldest first.
  std::uint64_t last_number_ = 0;
  bool policy_changed_ = false, motions_changed_ = false, motions_unstored_ = false;
};

}  // namespace borough::server
