
#include <future>
#include <utility>

#include "proto/codec/convert.hpp"
#include "server/access/keys.hpp"
#include "server/net/conversation.hpp"
#include "tests/fuzz/seeded.hpp"
#include "tests/support/process.hpp"

namespace borough::server {
namespace {

using test::require;

// Gives a conversation its messages one by one, each after the reply to the last.
class ScriptedChannel final : public wire::Channel {
 public:
  ScriptedChannel(wire::Loop& loop, std::vector<std::string> script)
      : loop_(loop), script_(std::move(script)) {}

  void read(std::size_t /*max_bytes*/, OnRead handler) override {
    reader_ = std::move(handler);
    feed();
  }
  void write(wire::Bytes bytes, OnWritten handler) override {
    pb::ServerMessage message;
    require(message.ParseFromString(*bytes));
    if (message.has_reply()) {
      require(!message.reply().has_error() || !message.reply().error().message().empty());
      replies.push_back(message.reply());
      require(replies.size() <= fed_);
    }
    loop_.post([handler = std::move(handler)]() mutable { handler(true); });
    feed();
  }
  bool is_open() const override { return true; }
  bool write_at_once(std::string_view /*message*/) override { return false; }
  void close(OnWritten handler) override {
    loop_.post([handler = std::move(handler)]() mutable { handler(true); });
  }
  void abort() override {}

  std::vector<pb::Reply> replies;

 private:
  void feed() {
    if (!reader_ || replies.size() < fed_) return;
    const auto next = fed_ < script_.size() ? std::optional(script_[fed_++]) : std::nullopt;
    loop_.post([reader = std::exchange(reader_, nullptr), next]() mutable {
      if (next)
        reader(*next);
      else
        reader(std::unexpected(wire::ReadFailure{wire::ReadFailure::Cause::Closed}));
    });
  }

  wire::Loop& loop_;
  std::vector<std::string> script_;
  std::size_t fed_ = 0;
  OnRead reader_;
};

std::string request_of(const auto& fill) {
  pb::Request request;
  request.set_id(1);
  fill(request);
  return request.SerializeAsString();
}

// All of a server but its sockets.
class FuzzedServer {
 public:
  FuzzedServer() {
    store_.wait([this](Database& db) {
      db.script("PRAGMA synchronous = OFF");
      admin_key_ = make_admin_key(db);
    });
  }
  FuzzedServer(const FuzzedServer&) = delete;
  FuzzedServer& operator=(const FuzzedServer&) = delete;
  ~FuzzedServer() {
    host_.stop();
    loop_.stop();
    store_.stop();
  }

  // The input is sent by a builder and then by the administrator, each of whom must be answered.
  void feed(const std::string& input) {
    const std::string join = request_of([](pb::Request& request) {
      request.set_city("Fuzz");
      request.mutable_join()->mutable_view()->set_company(true);
    });
    if (builder_key_.empty()) found_city();
    converse({hello(builder_key_), join, input});
    const auto replies = converse({hello(admin_key_), join, input});
    require(replies.size() == 3);
    if (replies[1].error().code() == pb::Error::NOT_FOUND) builder_key_.clear();
  }

 private:
  static std::string hello(const std::string& key) {
    return request_of([&](pb::Request& request) {
      request.mutable_hello()->set_version(1);
      request.mutable_hello()->set_secret(key);
      request.mutable_hello()->set_name("Fuzzer");
      request.mutable_hello()->set_key(key);
    });
  }

  void found_city() {
    const auto replies = converse({hello(admin_key_), request_of([](pb::Request& request) {
                                     request.mutable_create()->set_name("Fuzz");
                                     *request.mutable_create()->mutable_size() =
                                         codec::to_pb(Size{32, 32});
                                   }),
                                   request_of([](pb::Request& request) {
                                     request.set_city("Fuzz");
                                     request.mutable_invite()->set_role(pb::BUILDER);
                                   })});
    builder_key_ = parse_link(replies.at(2).invitation().link()).value().key;
  }

  std::vector<pb::Reply> converse(std::vector<std::string> script) {
    const auto channel = std::make_shared<ScriptedChannel>(loop_, std::move(script));
    std::promise<void> ended;
    std::shared_ptr<Conversation> conversation;
    loop_.call([&] {
      conversation = std::make_shared<Conversation>(services_, loop_, channel,
                                                    [&](const auto&) { ended.set_value(); });
      conversation->start();
    });
    require(ended.get_future().wait_for(test::kPatience) == std::future_status::ready);
    loop_.call([&] { conversation.reset(); });
    return channel->replies;
  }

  test::TempDir data_;
  Metrics metrics_;
  wire::Loop loop_;
  Store store_{data_.path(), metrics_};
  Host host_{{&loop_}, store_, metrics_};
  Services services_{store_, host_, metrics_, {}, {.address = {"127.0.0.1"}}};
  std::string admin_key_, builder_key_;
};

FuzzedServer& the_server() {
  // Unlike a static, this stops at exit before the static tables that it uses are destroyed.
  thread_local FuzzedServer server;
  return server;
}

std::vector<std::string> sound_requests() {
  std::vector<std::string> seeds;
  const auto add = [&seeds](const auto& fill) { seeds.push_back(request_of(fill)); };
  for (const Command& command : std::vector<Command>{
           BuildCommand{"road", {2, 2}, {9, 4}}, BuildCommand{"bulldoze", {2, 2}, {19, 14}},
           BuildCommand{"residential", {9, 9}, {9, 9}, 500}, SetCommand{"tax", 9},
           ActCommand{"fire"}})
    add([&](pb::Request& request) {
      *request.mutable_order()->mutable_command() = codec::to_pb(command);
    });
  for (const auto reverse : {pb::Order::UNDO, pb::Order::REDO})
    add([&](pb::Request& request) { request.mutable_order()->set_reverse(reverse); });
  add([](pb::Request& request) {
    request.mutable_post()->set_kind(pb::Post::MARKER);
    request.mutable_post()->set_text("Häfen");
    request.mutable_post()->mutable_where()->set_x(3);
  });
  add([](pb::Request& request) {
    request.mutable_point()->mutable_at()->set_y(3);
    request.mutable_point()->set_tool("road");
  });
  add([](pb::Request& request) {
    request.mutable_govern()->set_allowance(900);
    request.mutable_govern()->set_vote_above(90);
  });
  add([](pb::Request& request) {
    request.mutable_moderate()->set_player(2);
    request.mutable_moderate()->set_measure(pb::Moderate::MAKE_BUILDER);
  });
  add([](pb::Request& request) { request.mutable_vote()->set_proposal(1); });
  add([](pb::Request& request) { request.mutable_unmark()->set_number(1); });
  add([](pb::Request& request) { request.mutable_members()->set_search("uz"); });
  add([](pb::Request& request) { request.mutable_list()->set_thumbnails(true); });
  add([](pb::Request& request) { request.mutable_view()->add_overlays("crime"); });
  add([](pb::Request& request) { request.mutable_inspect()->set_x(4); });
  add([](pb::Request& request) { request.mutable_export_as()->set_format("borough"); });
  return seeds;
}

}  // namespace
}  // namespace borough::server

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned chance) {
  static const auto seeds = borough::server::sound_requests();
  return borough::test::mutate_seeded(seeds, data, size, max_size, chance);
}

// Any bytes get one reply, and all that the server sends can be read.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  borough::server::the_server().feed({reinterpret_cast<const char*>(data), size});
  return 0;
}
