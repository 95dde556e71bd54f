#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client/session/await.hpp"
#include "client/session/messages.hpp"
#include "client/session/stream_decoder.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/codec/view.hpp"
#include "proto/link/files.hpp"
#include "proto/wire/listener.hpp"
#include "tests/support/process.hpp"

namespace borough::client {
namespace {

using testing::HasSubstr;

RulesDescription toy_rules() {
  return {.name = "toy",
          .figures = {{.name = "funds"}, {.name = "step"}},
          .overlays = {{.name = "smog", .block_side = 2}}};
}

pb::Keyframe toy_keyframe(std::int64_t funds = 5) {
  TileMap map({8, 6});
  whole({4, 6}).for_each([&](TilePos pos) { map.set(pos, fresh(tiles::kRoads.first + pos.y)); });
  const std::array<std::int64_t, 2> figures{funds, 0};
  pb::Keyframe keyframe;
  keyframe.set_rules("toy");
  *keyframe.mutable_tiles() = codec::pack_tiles(map);
  keyframe.mutable_figures()->Assign(figures.begin(), figures.end());
  keyframe.set_view_hash(codec::view_hash(map, figures));
  *keyframe.add_overlays() = codec::OverlayLevels(Grid<std::uint8_t>({4, 3}), {}).encode_all();
  return keyframe;
}

std::string noise(Random& random) {
  std::string bytes(random.below(12), '\0');
  for (char& byte : bytes) byte = static_cast<char>(random.one_in(4) ? 0 : random.bits());
  return bytes;
}

pb::Delta noisy_delta(Random& random) {
  pb::Delta delta;
  if (random.one_in(2)) delta.set_traffic(noise(random));
  if (random.one_in(2)) delta.set_tiles(noise(random));
  for (int count = random.below(3); count > 0; --count) delta.add_figures(random.between(-1, 3));
  if (random.one_in(2)) {
    delta.add_overlays()->set_changes(noise(random));
    delta.mutable_overlays(0)->set_index(random.below(2));
  }
  pb::Movers::Mover& mover = *delta.mutable_movers()->add_all();
  mover.set_kind(static_cast<pb::Movers::Mover::Kind>(random.below(12)));
  mover.set_heading(random.bits());
  delta.set_sequence(codec::changes_view(delta) ? 1 : 0);
  return delta;
}

bool is_safe_to_draw(const Replica& city) {
  const auto* smog = city.overlay("smog");
  return std::ranges::all_of(city.tiles.ids(), is_known) && city.figures.size() == 2 &&
         (smog == nullptr || smog->size() == city.tiles.size().in_blocks(2)) &&
         std::ranges::all_of(city.movers, [](const Mover& mover) {
           return mover.kind <= MoverKind::Explosion && mover.heading >= 0 && mover.heading < 8;
         });
}

RC_GTEST_PROP(StreamDecoder, LeavesAReplicaSafeWhateverItIsSent, (std::uint64_t seed)) {
  Random random(seed);
  const std::array rules{toy_rules()};
  const pb::Keyframe sound = toy_keyframe();
  for (int round = 0; round < 40; ++round) {
    StreamDecoder decoder;
    decoder.keep_only({.movers = true, .all_overlays = true});
    decoder.apply(sound, rules);
    std::string bytes = sound.SerializeAsString();
    char& byte = bytes[random.below(static_cast<int>(bytes.size()))];
    byte = static_cast<char>(byte ^ (1 << random.below(8)));
    try {
      if (pb::Keyframe damaged; random.one_in(3) && damaged.ParseFromString(bytes))
        decoder.apply(damaged, rules);
      for (const TilePos pos : decoder.apply(noisy_delta(random)).tiles)
        RC_ASSERT(decoder.replica().tiles.contains(pos));
    } catch (const codec::Malformed& error) {
      RC_ASSERT(!std::string(error.what()).empty());
    }
    RC_ASSERT(is_safe_to_draw(decoder.replica()));
  }
}

// Answers hello, join and resync, and sends whatever else a test tells it to.
class ScriptedServer {
 public:
  explicit ScriptedServer(std::optional<wire::HttpResponse> refusal = {}) {
    listener_
        .emplace(wire::ListenerOptions{
            .address = {"127.0.0.1", 0},
            .loops = {&loop_},
            .max_connections = 10,
            .max_handshakes = 10,
            .respond = [refusal = std::move(refusal)](const auto&,
                                                      wire::Respond send) { send(refusal); },
            .opened =
                [this](std::size_t, auto channel) {
                  channel_ = std::move(channel);
                  read();
                }})
        .start();
  }
  ScriptedServer(const ScriptedServer&) = delete;
  ScriptedServer& operator=(const ScriptedServer&) = delete;
  ~ScriptedServer() {
    listener_.reset();
    loop_.stop();
  }

  Link link() const { return {listener_->address()}; }

  void send(const std::string& bytes) {
    loop_.post([this, message = std::make_shared<std::string>(bytes)] {
      outgoing_.push_back(message);
      if (outgoing_.size() == 1) write();
    });
  }
  void send(const pb::Delta& delta) {
    pb::ServerMessage message;
    *message.mutable_delta() = delta;
    send(message.SerializeAsString());
  }

 private:
  void write() {
    channel_->write(outgoing_.front(), [this](bool) {
      outgoing_.pop_front();
      if (!outgoing_.empty()) write();
    });
  }

  void read() {
    channel_->read(1000, [this](const auto& bytes) {
      pb::Request request;
      if (!bytes || !request.ParseFromString(std::string(*bytes))) return;
      answer(request);
      read();
    });
  }

  void answer(const pb::Request& request) {
    pb::ServerMessage message;
    if (request.has_join() || request.has_resync()) {
      *message.mutable_keyframe() = toy_keyframe(request.has_join() ? 5 : 777);
      send(message.SerializeAsString());
    }
    pb::Reply& reply = *message.mutable_reply();
    reply.set_id(request.id());
    reply.mutable_joined()->set_id("toy");
    if (request.has_hello()) {
      reply.mutable_welcome()->set_version(codec::kProtocolVersion);
      reply.mutable_welcome()->mutable_limits()->set_message_bytes(1000);
      *reply.mutable_welcome()->add_rules() = codec::to_pb(toy_rules());
    }
    send(message.SerializeAsString());
  }

  wire::Loop loop_;
  std::shared_ptr<wire::Channel> channel_;
  std::deque<wire::Bytes> outgoing_;
  std::optional<wire::Listener> listener_;
};

class BadServer : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(await(session, test::kPatience, &Session::join, "toy", JoinOptions{}));
  }
  bool until(const std::function<bool()>& done) { return session.run_until(done, test::kPatience); }

  ScriptedServer server;
  Session session{server.link(), new_identity("Tester")};
};

TEST_F(BadServer, EndsTheSessionWithTheCauseByAMessageThatCannotBeRead) {
  server.send("\xff\xff");
  ASSERT_TRUE(until([&] { return session.state() == ConnectionState::Failed; }));
  EXPECT_EQ(session.failure().step, ConnectStep::Stream);
  EXPECT_THAT(session.failure().message, HasSubstr("bad message"));
  EXPECT_EQ(await(session, test::kPatience, &Session::history, "").error().code,
            ErrorCode::Disconnected);
}

TEST_F(BadServer, IsHungUpOnForAMessagePastTheLimit) {
  server.send(std::string(codec::kMaxServerMessageBytes + 1, 'x'));
  ASSERT_TRUE(until([&] { return session.state() != ConnectionState::Connected; }));
  EXPECT_THAT(session.failure().message, HasSubstr("larger than the limit"));
}

TEST_F(BadServer, FailsARequestByAReplyOfTheWrongKind) {
  EXPECT_THAT(await(session, test::kPatience, &Session::history, "").error().message,
              HasSubstr("wrong kind"));
}

TEST_F(BadServer, IsAskedForAKeyframeAfterAWrongHashOrAGap) {
  pb::Delta wrong_hash;
  wrong_hash.set_view_hash(1);
  pb::Delta gap;
  gap.set_sequence(5);
  for (const pb::Delta& delta : {wrong_hash, gap}) {
    const int before = session.stats().resyncs;
    server.send(delta);
    ASSERT_TRUE(until([&] { return session.stats().resyncs == before + 1; }));
    EXPECT_EQ(session.city()->figure("funds"), 777);
  }
}

TEST_F(BadServer, IsNotSentARequestPastItsLimit) {
  const auto renamed =
      await(session, test::kPatience, &Session::rename, "", std::string(1000, 'x'));
  EXPECT_EQ(renamed.error().code, ErrorCode::OverLimit);
  EXPECT_EQ(session.state(), ConnectionState::Connected);
}

TEST(Session, SaysWhenSomethingElseAnswers) {
  const ScriptedServer server(wire::HttpResponse{404, ""});
  Session session(server.link(), new_identity("Tester"));
  EXPECT_THAT(await(session, test::kPatience, &Session::list, LobbyQuery{}).error().message,
              HasSubstr("HTTP 404"));
  EXPECT_EQ(session.failure().step, ConnectStep::Upgrade);
}

TEST(Session, WakesItsOwnerAndMayBeDestroyedByItsOwnCallback) {
  const ScriptedServer server;
  std::atomic<bool> woken = false;
  std::optional<Session> session;
  session.emplace(server.link(), new_identity("Tester"),
                  SessionEvents{.wake = [&] { woken = true; },
                                .state_changed = [&](ConnectionState) { session.reset(); }});
  session->join("toy", {}, [](const auto&) { FAIL() << "a reply came after the end"; });
  ASSERT_TRUE(test::eventually([&] { return woken.load(); }));
  EXPECT_EQ(session->state(), ConnectionState::Connecting);
  session->poll();
  EXPECT_FALSE(session);
}

TEST(Identity, IsMadeOnceAndNeverQuietlyReplaced) {
  const test::TempDir home;
  const auto directory = home.path() / "borough";
  const Identity first = load_identity(directory).value();
  ASSERT_TRUE(save_name(directory, "서버"));
  EXPECT_EQ(load_identity(directory)->secret, first.secret);
  EXPECT_EQ(load_identity(directory)->name, "서버");

  ASSERT_TRUE(write_whole_file(directory / "identity", "half", Readers::Owner));
  EXPECT_THAT(load_identity(directory).error(), HasSubstr("damaged"));
}

TEST(Identity, ShowsEachServerAnotherSecret) {
  const Identity identity = new_identity("Tester");
  const auto shown = [&](const Link& link) { return hello_for(link, identity).secret(); };
  EXPECT_NE(shown({{"a.example"}}), shown({{"b.example"}}));
  EXPECT_NE(shown({.address = {"a.example"}, .pin = "1"}),
            shown({.address = {"a.example"}, .pin = "2"}));
  EXPECT_EQ(shown({.address = {"a.example"}, .pin = "1"}),
            shown({.address = {"moved.example"}, .pin = "1"}));
}

}  // namespace
}  // namespace borough::client
