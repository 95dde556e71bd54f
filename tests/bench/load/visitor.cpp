#include "tests/bench/load/visitor.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "client/session/await.hpp"

namespace borough::bench {

int pay_visit(const Link& link, const std::string& city, Random& random) {
  using client::Session;
  constexpr std::chrono::minutes kPatience{1};
  constexpr int kBuilds = 40;
  Session session(link, client::new_identity(fmt::format("Visitor {}", random.below(1000))));
  const client::JoinOptions options{
      .view = {.movers = true, .all_overlays = random.below(2) == 0, .company = true}};
  if (const auto joined = await(session, kPatience, &Session::join, city, options); !joined)
    throw std::runtime_error(joined.error().message);

  const Size size = session.city()->tiles.size();
  int applied = 0;
  for (int made = 0; made < kBuilds; ++made) {
    const TilePos pos{random.below(size.width), random.below(size.height)};
    const BuildCommand build{made % 2 == 0 ? "road" : "bulldoze", pos, pos};
    if (await(session, kPatience, &Session::command, "", build)) ++applied;
  }
  session.undo("", {});
  session.post({.text = "Hello"}, {});
  session.run_until([] { return false; }, std::chrono::milliseconds(random.below(200)));
  return applied;
}

}  // namespace borough::bench
