#include "server/host/room.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "proto/codec/convert.hpp"
#include "server/access/names.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::milliseconds kListingInterval{500}, kCrowdListingInterval{5000};

OrError<std::string> text_of(const pb::Post& draft) {
  if (draft.kind() == pb::Post::PING) return {};
  if (draft.kind() == pb::Post::CHAT)
    return clean_line(draft.text(), "a message", limits::kChatCharacters);
  if (draft.kind() == pb::Post::MARKER)
    return clean_line(draft.text(), "a marker's note", limits::kNameCharacters);
  return refuse(pb::Error::UNSUPPORTED, "this server does not know that kind of post");
}

}  // namespace

Room::Room(const Society& stored) {
  for (const std::string& encoded : stored.posts) {
    pb::Post post;
    if (!post.ParseFromString(encoded)) continue;
    last_number_ = post.number();
    (post.kind() == pb::Post::MARKER ? markers_ : chat_).push_back(std::move(post));
  }
}

void Room::enter(const Standing& who) {
  Guest& guest = guests_[rank_of(who)];
  guest.who = who;
  ++seats_[who.player];
  if (guest.seats++ == 0) relist();
}

void Room::leave(const Standing& who) {
  if (--seats_[who.player] == 0) {
    seats_.erase(who.player);
    cursors_.erase(who.player);
    std::erase(moved_, who.player);
  }
  if (--guests_[rank_of(who)].seats > 0) return;
  guests_.erase(rank_of(who));
  relist();
}

std::optional<std::string> Room::name_of(PlayerId player) const {
  for (const pb::Role role : {pb::OWNER, pb::BUILDER, pb::SPECTATOR})
    if (const auto found = guests_.find({-role, player}); found != guests_.end())
      return found->second.who.name;
  return std::nullopt;
}

int Room::voters_with(PlayerId player) const {
  std::set<PlayerId> voters{player};
  for (const auto& [rank, guest] : guests_) {
    if (guest.who.role < pb::BUILDER) break;
    if (!guest.who.newcomer) voters.insert(guest.who.player);
  }
  return static_cast<int>(voters.size());
}

void Room::point(pb::Cursor cursor) {
  const auto player = static_cast<PlayerId>(cursor.player());
  if (!seats_.contains(player)) return;
  if (std::ssize(seats_) > limits::kPresentListed && !listed_.contains(player)) return;
  pb::Cursor& known = cursors_[player];
  if (known.SerializeAsString() == cursor.SerializeAsString()) return;
  known = std::move(cursor);
  if (std::ranges::count(moved_, player) == 0) moved_.push_back(player);
}

OrError<void> Room::check_room_for_marker(PlayerId player) const {
  if (std::ssize(markers_) >= limits::kMarkersPerCity)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("the city has its limit of {} markers", limits::kMarkersPerCity));
  if (std::ranges::count(markers_, static_cast<std::uint64_t>(player), &pb::Post::player) >=
      limits::kMarkersPerPlayer)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("you have your limit of {} markers", limits::kMarkersPerPlayer));
  return {};
}

OrError<pb::Post> Room::post(const Standing& who, const pb::Post& draft, Size map,
                             wire::Clock::time_point now) {
  const auto text = text_of(draft);
  if (!text) return std::unexpected(text.error());
  const TilePos where = codec::from_pb(draft.where());
  if (draft.kind() != pb::Post::CHAT && !map.contains(where))
    return refuse(pb::Error::OFF_MAP, fmt::format("{},{} is off the map", where.x, where.y));
  if (draft.kind() == pb::Post::MARKER) {
    if (who.role < pb::BUILDER)
      return refuse(pb::Error::FORBIDDEN, "a spectator cannot place markers");
    if (const auto room = check_room_for_marker(who.player); !room)
      return std::unexpected(room.error());
  }
  if (who.role != pb::OWNER && !posting_.allows(now))
    return refuse(pb::Error::BUSY, "too many are talking at once; try again");

  pb::Post post;
  post.set_kind(draft.kind());
  post.set_text(*text);
  if (draft.kind() != pb::Post::CHAT) *post.mutable_where() = codec::to_pb(where);
  post.set_player(who.player);
  post.set_name(who.name);
  return publish(std::move(post));
}

pb::Post Room::announce(const std::string& text) {
  pb::Post post;
  post.set_text(text);
  return publish(std::move(post));
}

pb::Post Room::publish(pb::Post post) {
  post.set_number(++last_number_);
  post.set_at(std::time(nullptr));
  const auto keep = [&post](std::vector<pb::Post>& posts) {
    if (std::ssize(posts) >= limits::kChatLinesKept) posts.erase(posts.begin());
    posts.push_back(post);
  };
  if (post.kind() == pb::Post::MARKER) {
    markers_.push_back(post);
    markers_changed_ = true;
  } else {
    keep(fresh_);
  }
  if (post.kind() == pb::Post::CHAT) keep(chat_);
  return post;
}

OrError<void> Room::unmark(const Standing& who, std::uint64_t number) {
  const auto marker = std::ranges::find(markers_, number, &pb::Post::number);
  if (marker == markers_.end())
    return refuse(pb::Error::NOT_FOUND, fmt::format("there is no marker {}", number));
  if (who.role != pb::OWNER && std::cmp_not_equal(marker->player(), who.player))
    return refuse(pb::Error::FORBIDDEN, "only the owner may remove another player's marker");
  markers_.erase(marker);
  markers_changed_ = true;
  return {};
}

void Room::forget_posts_of(PlayerId player) {
  const auto is_theirs = [player](const pb::Post& post) {
    return std::cmp_equal(post.player(), player);
  };
  for (std::vector<pb::Post>* posts : {&chat_, &markers_, &fresh_})
    if (std::erase_if(*posts, is_theirs) > 0) needs_whole_ = true;
}

pb::People Room::present(const Council& council) const {
  pb::People people;
  people.set_total(seats_.size());
  std::set<PlayerId> named;
  for (const auto& [rank, guest] : guests_) {
    if (people.first_size() == limits::kPresentListed) break;
    if (!named.insert(guest.who.player).second) continue;
    pb::Person& person = *people.add_first();
    person.set_player(guest.who.player);
    person.set_name(guest.who.name);
    person.set_role(guest.who.role);
    person.set_newcomer(guest.who.newcomer);
    person.set_muted(guest.who.muted && !council.keeps_silent(guest.who));
    person.set_spent(council.spent_by(guest.who.player));
  }
  return people;
}

void Room::take_news(pb::Company& company, const Council& council, wire::Clock::time_point now) {
  if (people_changed_ && now >= next_listing_) {
    people_changed_ = false;
    const bool crowded = std::ssize(seats_) > limits::kPresentListed;
    next_listing_ = now + (crowded ? kCrowdListingInterval : kListingInterval);
    *company.mutable_present() = present(council);
    listed_.clear();
    for (const pb::Person& person : company.present().first())
      listed_.insert(static_cast<PlayerId>(person.player()));
    const auto is_unlisted = [this](PlayerId player) { return !listed_.contains(player); };
    std::erase_if(moved_, is_unlisted);
    std::erase_if(cursors_, [&](const auto& cursor) { return is_unlisted(cursor.first); });
  }
  const auto sent =
      moved_.begin() + std::min<std::ptrdiff_t>(std::ssize(moved_), limits::kCursorsPerMessage);
  std::for_each(moved_.begin(), sent,
                [&](PlayerId player) { *company.add_cursors() = cursors_.at(player); });
  moved_.erase(moved_.begin(), sent);

  for (pb::Post& post : std::exchange(fresh_, {})) *company.add_posts() = std::move(post);
  if (std::exchange(markers_changed_, false))
    company.mutable_markers()->mutable_all()->Add(markers_.begin(), markers_.end());
}

void Room::describe(pb::Company& company, const Council& council) const {
  *company.mutable_present() = present(council);
  for (const auto& [player, cursor] : cursors_) *company.add_cursors() = cursor;
  company.mutable_posts()->Add(chat_.begin(), chat_.end());
  company.mutable_markers()->mutable_all()->Add(markers_.begin(), markers_.end());
}

}  // namespace borough::server
