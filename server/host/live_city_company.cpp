// What a city's players do among themselves, and what its owner does about them.
#include <algorithm>
#include <ctime>
#include <utility>

#include <fmt/format.h>

#include "proto/codec/convert.hpp"
#include "server/host/live_city.hpp"
#include "server/store/society.hpp"

namespace borough::server {
namespace {

std::string describe_motion(const Council::Motion& motion) {
  const pb::Command::Build& build = motion.order.command().build();
  return fmt::format("{}'s {} for {}", motion.by.name, build.tool(),
                     format_money(build.price_shown()));
}

pb::Error standing_changed() {
  return refuse(pb::Error::STANDING_CHANGED, "your standing in the city has changed; join again")
      .error();
}

pb::ServerMessage whole_company(const Room& room, const Council& council) {
  pb::ServerMessage message;
  pb::Company& company = *message.mutable_company();
  company.set_whole(true);
  room.describe(company, council);
  council.describe(company);
  return message;
}

}  // namespace

void LiveCity::govern(const pb::Policy& changes, Then<pb::Policy> answer) {
  const pb::Policy before = council_.policy();
  if (changes.ByteSizeLong() == 0) {
    answer(before);
    return;
  }
  if (const auto amended = council_.amend(changes); !amended) {
    answer(std::unexpected(amended.error()));
    return;
  }
  const pb::Policy& policy = council_.policy();
  store_then(
      [id = facts_.id, afresh = changes.has_allowance(),
       stored = StoredPolicy{policy.SerializeAsString(), policy.visibility(),
                             newcomer_role(policy)}](Database& db) {
        save_policy(db, id, stored);
        if (afresh) clear_spending(db, id);
      },
      policy, std::move(answer));
  if (changes.has_allowance()) room_.relist();
  if (policy.visibility() != before.visibility() || newcomer_role(policy) != newcomer_role(before))
    unseat([](const Standing& who) { return who.newcomer; }, standing_changed());
}

void LiveCity::enforce(pb::Moderate::Measure measure, const Moderated& moderated,
                       Then<pb::Empty> answer) {
  pb::Error cause = standing_changed();
  if (measure == pb::Moderate::KICK || measure == pb::Moderate::BAN)
    cause = refuse(pb::Error::FORBIDDEN, measure == pb::Moderate::BAN
                                             ? "the owner has banned you from the city"
                                             : "the owner has removed you from the city")
                .error();
  if (measure == pb::Moderate::BAN) {
    room_.forget_posts_of(moderated.players.back());
    if (const auto name = room_.name_of(moderated.players.back()))
      announce(fmt::format("{} has been banned.", *name));
  }
  if (measure == pb::Moderate::BAN || measure == pb::Moderate::KICK ||
      measure == pb::Moderate::MAKE_SPECTATOR)
    council_.strike_votes_of(moderated.players.back());

  unseat(
      [&](const Standing& who) {
        return !who.administrator && std::ranges::count(moderated.players, who.player) > 0;
      },
      cause);
  if (measure != pb::Moderate::BAN || council_.policy().visibility() != pb::Policy::EVERYONE) {
    answer(pb::Empty());
    return;
  }
  // Anyone can make a new identity, and the banned player would be back at once.
  council_.hush_newcomers_after(moderated.newest_player, std::time(nullptr));
  if (council_.policy().newcomers_build())
    announce("After a ban, newcomers only watch, until the owner lets them build again.");
  pb::Policy guarded;
  guarded.set_newcomers_build(false);
  govern(guarded, [answer = std::move(answer)](const OrError<pb::Policy>& stored) mutable {
    answer(stored ? OrError<pb::Empty>() : std::unexpected(stored.error()));
  });
}

void LiveCity::unseat(const std::function<bool(const Standing&)>& is_affected,
                      const pb::Error& cause) {
  standings_changed_at_ = wire::Clock::now();
  council_.withdraw(is_affected);
  keep_votes();
  for (const auto& [viewer, layers] : viewers()) {
    if (!is_affected(viewer->who)) continue;
    remove_viewer(viewer);
    turn_out(viewer, cause);
  }
}

void LiveCity::point(const Standing& who, const pb::Cursor& given) {
  if (!council_.check_voice(who, std::time(nullptr))) return;
  // Field by field, so that nothing else that the sender put in is passed on.
  pb::Cursor cursor;
  cursor.set_player(who.player);
  const Size size = simulation_->tiles().size();
  const auto on_map = [size](const pb::Position& position) {
    return codec::to_pb(TilePos{std::clamp(position.x(), 0, size.width - 1),
                                std::clamp(position.y(), 0, size.height - 1)});
  };
  if (given.has_at()) *cursor.mutable_at() = on_map(given.at());
  if (given.has_from()) *cursor.mutable_from() = on_map(given.from());
  if (given.has_looking_at()) *cursor.mutable_looking_at() = on_map(given.looking_at());
  cursor.set_zoom(given.zoom());
  if (who.role >= pb::BUILDER && index_by_name(simulation_->rules().tools, given.tool()))
    cursor.set_tool(given.tool());
  room_.point(std::move(cursor));
}

void LiveCity::post(const Standing& who, const pb::Post& draft, Then<pb::Post> answer) {
  if (const auto voice = council_.check_voice(who, std::time(nullptr)); !voice) {
    answer(std::unexpected(voice.error()));
    return;
  }
  auto post = room_.post(who, draft, simulation_->tiles().size(), wire::Clock::now());
  if (post && post->kind() != pb::Post::PING)
    keep(*post, std::move(answer));
  else
    answer(std::move(post));
}

void LiveCity::keep(const pb::Post& post, Then<pb::Post> answer) {
  store_then([id = facts_.id,
              stored = StoredPost{static_cast<std::int64_t>(post.number()),
                                  static_cast<PlayerId>(post.player()),
                                  post.kind() == pb::Post::MARKER, post.SerializeAsString()}](
                 Database& db) { add_post(db, id, stored, limits::kChatLinesKept); },
             post, std::move(answer));
}

void LiveCity::keep_votes() {
  keep_votes([](const OrError<pb::Empty>& /*kept*/) {});
}

void LiveCity::keep_votes(Then<pb::Empty> answer) {
  if (auto votes = council_.take_votes_to_store())
    store_then(
        [id = facts_.id, open = std::move(*votes)](Database& db) { replace_votes(db, id, open); },
        pb::Empty(), std::move(answer));
  else
    answer(pb::Empty());
}

void LiveCity::announce(const std::string& text) {
  keep(room_.announce(text), [](const OrError<pb::Post>& /*kept*/) {});
}

void LiveCity::unmark(const Standing& who, std::uint64_t number, Then<pb::Empty> answer) {
  if (const auto removed = room_.unmark(who, number); !removed) {
    answer(std::unexpected(removed.error()));
    return;
  }
  store_then([id = facts_.id,
              number](Database& db) { delete_post(db, id, static_cast<std::int64_t>(number)); },
             pb::Empty(), std::move(answer));
}

void LiveCity::vote(const Standing& who, const pb::Vote& vote, Then<pb::Empty> answer) {
  const auto counted = council_.vote(who, vote, room_.voters_with(who.player));
  if (!counted) {
    answer(std::unexpected(counted.error()));
    return;
  }
  const std::optional<Council::Verdict>& verdict = *counted;
  if (!verdict || !verdict->passed) {
    if (verdict) announce(describe_motion(verdict->motion) + " was voted down.");
    keep_votes(std::move(answer));
    return;
  }
  submit(
      verdict->motion.by, verdict->motion.order,
      [weak = weak_from_this(), subject = describe_motion(verdict->motion),
       answer = std::move(answer)](const OrError<pb::Applied>& built) mutable {
        if (const auto city = weak.lock())
          city->announce(
              built ? subject + " was approved and built."
                    : fmt::format("{} was approved, but {}.", subject, built.error().message()));
        answer(pb::Empty());
      },
      Consent::Voted);
  keep_votes();
}

void LiveCity::introduce(const ViewerPtr& viewer, bool is_new) {
  if (!audience_->viewers().at(viewer).company) return;
  const pb::ServerMessage message = whole_company(room_, council_);
  if (is_new)
    send_to(viewer, StreamPart::Delta, message);
  else
    audience_->send_in_turn(viewer, StreamPart::Delta, message);
}

void LiveCity::share_news() {
  const auto now = wire::Clock::now();
  while (const auto lapsed = council_.take_lapsed(now))
    announce(describe_motion(*lapsed) + " did not get enough votes in time.");
  keep_votes();
  pb::ServerMessage message;
  pb::Company& company = *message.mutable_company();
  room_.take_news(company, council_, now);
  council_.take_news(company);
  if (company.ByteSizeLong() > 0) audience_->tell_company(message);
  if (room_.take_need_for_whole()) audience_->tell_company(whole_company(room_, council_));
}

}  // namespace borough::server
