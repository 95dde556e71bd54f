#include "server/service/serve.hpp"

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <future>
#include <set>

#include <fmt/format.h>

#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"
#include "proto/link/os.hpp"
#include "proto/wire/tls.hpp"
#include "server/access/keys.hpp"
#include "server/cluster/node.hpp"
#include "server/net/conversation.hpp"
#include "server/net/http.hpp"
#include "server/service/control.hpp"
#include "server/service/demo.hpp"
#include "server/store/settings.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::milliseconds kStopRequestInterval{250};

bool is_wildcard(const std::string& host) { return host == "0.0.0.0" || host == "::"; }

void write_link(const std::filesystem::path& path, const Link& link) {
  or_throw(write_whole_file(path, to_string(link) + "\n", Readers::Owner));
}

std::string read_pem(const std::string& path) {
  constexpr std::size_t kMaxPemBytes = 1U << 20U;
  return or_throw(read_whole_file(path, kMaxPemBytes)) + "\n";
}

std::string read_tls_identity(const ServeOptions& options) {
  std::string identity = read_pem(options.certificate) + read_pem(options.certificate_key);
  if (const auto fault = wire::fault_in_identity(identity))
    throw std::runtime_error(fmt::format("cannot serve {} with {}: {}", options.certificate,
                                         options.certificate_key, *fault));
  return identity;
}

std::vector<wire::Loop*> pointers_to(std::vector<wire::Loop>& loops) {
  std::vector<wire::Loop*> pointers(loops.size());
  std::ranges::transform(loops, pointers.begin(), [](wire::Loop& loop) { return &loop; });
  return pointers;
}

class Server {
 public:
  explicit Server(const ServeOptions& options)
      : options_(options),
        loops_(std::max(1U, std::thread::hardware_concurrency())),
        store_(options.data, metrics_, options.database),
        host_(pointers_to(loops_), store_, metrics_),
        services_{store_, host_, metrics_, options.founding},
        front_page_(services_),
        conversations_(loops_.size()) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // No thread may outlive what it uses. Commands that are on disk get their answers first.
  ~Server() {
    listener_.reset();
    if (node_) node_->drain();
    host_.stop();
    if (node_) node_->resign();
    say_goodbye();
    for (wire::Loop& loop : loops_) loop.stop();
    store_.stop();
  }

  void start() {
    listen();
    const std::string key = admin_key();
    if (!options_.database.empty()) join_nodes();
    if (options_.demo) found_demo(store_, host_, options_.founding);
    if (!node_) host_.wake_always_on_cities();
    host_.archivist().keep(options_.retention);
    listener_->start();
    write_link(local_link_path(options_.data), {local_address_, "", key, pin_});
    write_link(admin_link_path(options_.data),
               {services_.link.address, "", key, services_.link.pin});
    fmt::print("Borough is listening on {}{}. The administrator's link is in {}\n",
               to_string(listener_->address()), pin_.empty() ? "" : " with TLS",
               admin_link_path(options_.data).string());
    std::fflush(stdout);
  }

 private:
  using Conversations = std::set<std::shared_ptr<Conversation>>;

  void listen() {
    const bool loopback = is_loopback(options_.listen.host);
    const HttpPolicy policy{
        .loopback_only = loopback && !options_.public_address,
        .behind_proxy = options_.behind_proxy || (loopback && options_.public_address),
        .public_metrics = options_.public_metrics};
    wire::ListenerOptions listening{
        .address = options_.listen,
        .loops = pointers_to(loops_),
        .max_connections = limits::kConnections,
        .max_handshakes = limits::kHandshakes,
        .reserve = {limits::kPlacesInReserve, limits::kReserveForEachAddress},
        .respond =
            [this, policy](const auto& request, wire::Respond send) {
              if (request.path == "/readyz" && node_ && node_->tenure().node() == kNoNode)
                send(wire::HttpResponse{503, "This node has lost touch with the database.\n"});
              else
                respond(request, policy, metrics_, front_page_, std::move(send));
            },
        .opened = [this](std::size_t loop,
                         auto channel) { converse(loop, std::move(channel))->start(); }};
    if (!options_.certificate.empty()) {
      listening.tls_identity = read_tls_identity(options_);
    } else if (!loopback && !options_.behind_proxy) {
      store_.wait([&](Database& db) {
        listening.tls_identity = setting(db, "tls_identity", wire::make_tls_identity);
      });
    }
    if (listening.tls_identity) pin_ = wire::pin_of(*listening.tls_identity);
    // A real certificate is checked by its name, so that links outlive its renewal.
    if (options_.certificate.empty() || !options_.public_address ||
        is_loopback(options_.public_address->host))
      services_.link.pin = pin_;
    const Address bound = listener_.emplace(std::move(listening)).address();

    Address own = local_address_ = bound;
    if (is_wildcard(bound.host)) {
      own.host = wire::own_host();
      local_address_.host = bound.host == "::" ? "::1" : "127.0.0.1";
    }
    services_.link.address = options_.public_address.value_or(own);
  }

  void join_nodes() {
    const auto relayed = [this](std::size_t loop, auto channel, const Peers::Caller& caller) {
      converse(loop, std::move(channel))->start_relayed(caller.player, caller.city);
    };
    services_.node = &node_.emplace(
        Node::Options{.database = options_.database,
                      .listen = options_.node_listen.value_or(Address{options_.listen.host, 0}),
                      .loops = pointers_to(loops_),
                      .on_call = relayed,
                      .on_lapse = [this] { tell_conversations(&Conversation::check_term); }},
        store_, host_);
    if (std::filesystem::exists(sqlite_path(options_.data)))
      log_warning(sqlite_path(options_.data).string() +
                  " is not used; borough-server copy-data brings its cities to PostgreSQL");
  }

  // Only its hash is stored, so the key itself comes from the last link written.
  std::string admin_key() {
    std::string key = read_admin_link(options_.data).value_or(Link{}).key;
    store_.wait([&](Database& db) {
      // Data that does not know the last link is from a backup, whose keys may have been ended.
      const bool restored = !key.empty() && !db.connection().shared() && !is_admin_key(db, key);
      if (options_.new_admin_link || restored) revoke_admin_keys(db);
      if (!is_admin_key(db, key)) key = make_admin_key(db);
    });
    return key;
  }

  std::shared_ptr<Conversation> converse(std::size_t loop, std::shared_ptr<wire::Channel> channel) {
    auto conversation = std::make_shared<Conversation>(services_, loops_[loop], std::move(channel),
                                                       [this, loop](const auto& ended) {
                                                         const std::scoped_lock lock(mutex_);
                                                         conversations_[loop].erase(ended);
                                                         one_ended_.notify_one();
                                                       });
    {
      const std::scoped_lock lock(mutex_);
      conversations_[loop].insert(conversation);
    }
    return conversation;
  }

  void tell_conversations(void (Conversation::*what)()) {
    for (std::size_t index = 0; index < loops_.size(); ++index)
      loops_[index].call([this, index, what] {
        for (const auto& conversation : conversations_[index]) std::invoke(what, conversation);
      });
  }

  void say_goodbye() {
    // An answer goes from the store to its city's loop, and from there to its connection's.
    for (wire::Loop& loop : loops_) loop.call([] {});
    tell_conversations(&Conversation::close);
    std::unique_lock lock(mutex_);
    one_ended_.wait_for(lock, std::chrono::seconds(1), [this] {
      return std::ranges::all_of(conversations_, &Conversations::empty);
    });
  }

  const ServeOptions& options_;
  Metrics metrics_;
  std::vector<wire::Loop> loops_;
  Store store_;
  Host host_;
  Services services_;
  FrontPage front_page_;
  std::string pin_;  // Of the TLS key, if the listener has one.
  Address local_address_;

  std::mutex mutex_;  // Each set is changed by its own loop alone, under this.
  std::condition_variable one_ended_;
  std::vector<Conversations> conversations_;
  std::optional<Node> node_;
  std::optional<wire::Listener> listener_;
};

void stop_when_stdin_closes() {
  std::thread([] {
    os::wait_for_end_of_input();
    std::raise(SIGTERM);
  }).detach();
}

}  // namespace

void serve(const ServeOptions& options) {
  if (options.public_address &&
      (is_wildcard(options.public_address->host) || options.public_address->port == 0))
    throw std::runtime_error("the public address must be one that players can connect to");
  os::prepare_to_serve();
#if GOOGLE_PROTOBUF_VERSION < 4022000  // Later versions log through Abseil.
  // Or any caller could have protobuf write to the log, by sending text that is not UTF-8.
  const google::protobuf::LogSilencer silencer;
#endif
  std::promise<void> stop;
  const auto stopped = stop.get_future();
  wire::Loop signals;
  wire::on_stop_signal(signals, [&stop] { stop.set_value(); });

  Server server(options);
  take_stop_request(options.data);  // It was meant for an earlier server.
  server.start();
  if (options.until_stdin_closes) stop_when_stdin_closes();
  while (stopped.wait_for(kStopRequestInterval) == std::future_status::timeout &&
         !take_stop_request(options.data)) {
  }
  log_info("saving the cities and stopping");
}

}  // namespace borough::server
