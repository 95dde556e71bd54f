#include "client/session/company_messages.hpp"
#include "client/session/messages.hpp"
#include "client/session/stream_decoder.hpp"
#include "core/rule_sets/rule_sets.hpp"
#include "core/world/catalogue.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "server/host/audience.hpp"
#include "tests/fuzz/seeded.hpp"

namespace borough::client {
namespace {

using test::require;

struct Recorder final : server::Viewer {
  using Viewer::Viewer;
  void receive(server::StreamPart /*part*/, const wire::Bytes& message) override {
    messages.push_back(*message);
  }
  std::vector<std::string> messages;
};

// A small city's keyframe comes first.
std::vector<std::string> sound_messages() {
  const auto city =
      std::move(rule_sets().front()->found({.size = Size{32, 32}, .flat = true})->city);
  server::Metrics metrics;
  wire::Loop loop;
  const auto recorder = std::make_shared<Recorder>(loop, server::Standing{});
  server::Audience audience(*city, 1, {}, metrics);
  audience.add(recorder, {.overlays = {0, 1}, .movers = true});
  audience.send_keyframe(recorder, true);
  require(city->apply(BuildCommand{"road", {1, 1}, {9, 1}}) && city->apply(ActCommand{"tornado"}));
  city->advance(40);
  audience.broadcast(city->take_notices(), {.overlays = true});
  audience.send_keyframe(recorder, false);
  loop.call([] {});

  std::vector<std::string> seeds = recorder->messages;
  pb::ServerMessage message;
  pb::Company& company = *message.mutable_company();
  company.mutable_present()->add_first()->set_name("Änn");
  company.add_cursors()->mutable_at()->set_x(4);
  company.add_posts()->set_text("Hello");
  company.mutable_markers()->add_all()->set_kind(pb::Post::MARKER);
  company.mutable_proposals()->add_open()->mutable_build()->set_tool("coal");
  company.mutable_policy()->set_allowance(5);
  seeds.push_back(message.SerializeAsString());
  message.mutable_reply()->mutable_welcome()->set_version(1);
  *message.mutable_reply()->mutable_welcome()->add_rules() = codec::to_pb(city->rules());
  seeds.push_back(message.SerializeAsString());
  *message.mutable_reply()->mutable_lobby()->add_cities()->mutable_thumbnail() =
      codec::thumbnail_of(city->tiles());
  seeds.push_back(message.SerializeAsString());
  return seeds;
}

const std::vector<std::string>& seeds() {
  static const auto all = sound_messages();
  return all;
}

void decode(const pb::ServerMessage& message, StreamDecoder& decoder) {
  const auto rules = std::span(&rule_sets().front()->description(), 1);
  Company company;
  const pb::Reply& reply = message.reply();
  if (message.has_keyframe()) decoder.apply(message.keyframe(), rules);
  if (message.has_delta()) decoder.apply(message.delta());
  if (message.has_company()) update(company, message.company());
  if (reply.has_welcome()) from_pb(reply.welcome());
  from_pb(reply.lobby());
  from_pb(reply.created());
  from_pb(reply.error());
  from_pb(reply.members());
  codec::from_pb(reply.history());
  codec::from_pb(reply.inspection());
}

}  // namespace
}  // namespace borough::client

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned chance) {
  return borough::test::mutate_seeded(borough::client::seeds(), data, size, max_size, chance);
}

// Any message is taken or refused, and leaves a replica that is safe to draw.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace borough;
  static const client::StreamDecoder joined = [] {
    client::StreamDecoder decoder;
    decoder.keep_only({.movers = true, .all_overlays = true});
    pb::ServerMessage keyframe;
    test::require(keyframe.ParseFromString(client::seeds().front()));
    client::decode(keyframe, decoder);
    return decoder;
  }();
  pb::ServerMessage message;
  if (!message.ParseFromArray(data, static_cast<int>(size))) return 0;
  client::StreamDecoder decoder = joined;
  try {
    client::decode(message, decoder);
  } catch (const codec::Malformed& refusal) {
    test::require(*refusal.what() != '\0');
  }
  const client::Replica& city = decoder.replica();
  test::require(std::ranges::all_of(city.tiles.ids(), is_known) &&
                city.figures.size() == city.rules.figures.size());
  return 0;
}
