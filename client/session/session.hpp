#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/session/identity.hpp"
#include "client/session/past.hpp"
#include "client/session/region.hpp"
#include "client/session/replica.hpp"
#include "client/session/requests.hpp"
#include "proto/link/link.hpp"

namespace borough::pb {
class Order;
}
namespace borough::wire {
class Loop;
}

namespace borough::client {

enum class ConnectionState : std::uint8_t {
  Connecting,
  Connected,
  Reconnecting,  // It was connected, and keeps trying. The replica stays as it was.
  Failed,        // For good.
};

enum class ConnectStep : std::uint8_t {
  Resolve,  // Finding the host's address.
  Connect,
  Secure,   // TLS, and the link's fingerprint.
  Upgrade,  // Whether it is a Borough server.
  Admit,    // The protocol's version, and the link's key.
  Stream,   // The connection was up, and broke.
};

struct ConnectionFailure {
  ConnectStep step{};
  std::string message{};  // As "cannot connect to example.org:7420: Connection refused".
  std::string advice{};   // What to try.
};

// Each may be left empty.
struct SessionEvents {
  // The only one called on another thread: arrange for poll() to be called soon. It is not called
  // again until poll() has been, nor after the session is destroyed.
  std::function<void()> wake{};
  std::function<void(ConnectionState)> state_changed{};
  std::function<void(const Changes&)> city_changed{};
  // The server ended the stream, as when the city is deleted. city() is null by now.
  std::function<void(const Error&)> city_left{};
  // Only if subscribed to.
  std::function<void(const CompanyChanges&)> company_changed{};
  // The city has been joined again, and entry() may now have another role.
  std::function<void(const CityEntry&)> rejoined{};
};

struct StreamStats {
  std::uint64_t bytes = 0;  // Received, with WebSocket framing.
  std::uint64_t messages = 0;
  int resyncs = 0;  // Keyframes after the first of a join.
  int hashes_checked = 0;
};

// Called once, from poll(), unless the session is destroyed first. It may be empty.
template <typename Value>
using Reply = std::function<void(std::expected<Value, Error>)>;

// One player's connection to one server, in at most one city at a time.
//
// Use it from one thread. The network runs on a thread of its own, but nothing here changes and no
// callback runs except inside poll(). A callback may make requests, and may destroy the session.
//
// Requests made before the connection is up wait for it. After a break the session reconnects,
// rejoins, and resends unanswered commands, each of which applies once.
class Session {
 public:
  // Sessions that are given one loop share its thread, and all end when the first is destroyed.
  Session(Link link, const Identity& identity, SessionEvents events = {},
          std::shared_ptr<wire::Loop> loop = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Handles all that has arrived, without waiting.
  void poll();
  // For programs with no event loop: polls until `done`, or else returns false at the timeout.
  bool run_until(const std::function<bool()>& done, std::chrono::milliseconds timeout);

  const Link& link() const;
  ConnectionState state() const;
  // Why it is Reconnecting or has Failed.
  const ConnectionFailure& failure() const;
  // Empty until first Connected.
  const ServerInfo& server() const;
  const StreamStats& stats() const;

  // Null outside a city. The address stays the same for the life of the session.
  const Replica* city() const;
  // The joined city as it was on joining, with the role in which we are there.
  const CityEntry& entry() const;

  const Company& company() const;

  void list(const LobbyQuery& query, Reply<LobbyPage> reply);
  void create(const NewCity& city, Reply<CreatedCity> reply);

  // `city` is an id or a name. When the reply comes, city() is complete; city_changed is called
  // only from then on.
  void join(const std::string& city, const JoinOptions& options, Reply<CityEntry> reply);
  void subscribe(const Subscription& view, Reply<Done> reply = {});
  void leave();

  // For these, an empty `city` is the joined one; any other need not be joined.
  // The reply comes once the command is on disk, and after the replica shows its effect.
  void command(const std::string& city, const Command& command, Reply<Applied> reply);
  void undo(const std::string& city, Reply<Applied> reply);
  void redo(const std::string& city, Reply<Applied> reply);
  void inspect(const std::string& city, TilePos pos, Reply<Inspection> reply);
  void inspect_worker(const std::string& city, std::uint32_t id, Reply<Inspection> reply);
  void inspect_vehicle(const std::string& city, std::uint32_t id, Reply<Inspection> reply);
  void inspect_traffic(const std::string& city, Reply<Inspection> reply);
  void history(const std::string& city, Reply<std::vector<Series>> reply);
  void books(const std::string& city, Reply<Books> reply);
  void export_as(const std::string& city, const std::string& format, Reply<std::string> reply);

  void rename(const std::string& city, const std::string& name, Reply<Done> reply);
  void remove(const std::string& city, Reply<Done> reply);

  // A link for any number of players, with no end.
  void invite(const std::string& city, Role role, Reply<std::string> reply);
  void invite_on_terms(const std::string& city, const InviteTerms& terms, Reply<Invitation> reply);
  void invitations(const std::string& city, Reply<std::vector<Invitation>> reply);
  void revoke(const std::string& city, std::uint64_t invitation, Reply<Done> reply);
  void members(const std::string& city, const std::string& search, Reply<People> reply);
  void moderate(const std::string& city, PlayerId player, Measure measure, Reply<Done> reply);
  void govern(const std::string& city, const Policy& changes, Reply<Policy> reply);

  void region(const std::string& city, bool thumbnails, Reply<Region> reply);
  // Offers a link at that side, or accepts the neighbour's offer.
  void link_to(const std::string& city, const std::string& neighbour, std::optional<Side> side,
               Reply<Region> reply);
  // Ends a link, withdraws an offer or declines one.
  void unlink(const std::string& city, const std::string& neighbour, Reply<Region> reply);

  void timeline(const std::string& city, Reply<Timeline> reply);
  void seek(const std::string& city, const Seek& seek, Reply<Glimpse> reply);
  void log(const std::string& city, const LogQuery& query, Reply<Log> reply);
  void absence(const std::string& city, Reply<Absence> reply);
  void checkpoint(const std::string& city, const std::string& name, Reply<Mark> reply);
  void remove_checkpoint(const std::string& city, std::uint64_t number, Reply<Done> reply);
  // Without a moment, from now.
  void fork(const std::string& city, const std::string& name, std::optional<Moment> moment,
            Reply<CreatedCity> reply);
  // The reply is the mark to roll back to in order to undo it.
  void roll_back(const std::string& city, Moment moment, Reply<Mark> reply);
  void preview_revert(const std::string& city, const Span& span, Reply<Reverted> reply);
  void revert(const std::string& city, const Span& span, Reply<Reverted> reply);
  // `city` is the id or name of a deleted one.
  void undelete(const std::string& city, Reply<CityEntry> reply);

  // These are for the city joined. A cursor is dropped while the connection is down.
  void point(const Cursor& cursor);
  void post(const Post& draft, Reply<Post> reply);
  void unmark(std::uint64_t marker, Reply<Done> reply);
  void vote(std::uint64_t proposal, bool aye, Reply<Done> reply);

 private:
  void order(const std::string& city, pb::Order order, Reply<Applied> reply);

  class State;
  std::shared_ptr<State> state_;
};

}  // namespace borough::client
