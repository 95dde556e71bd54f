#include "server/net/front_page.hpp"

#include <utility>

#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <fmt/format.h>

#include "proto/codec/protocol.hpp"
#include "proto/codec/view.hpp"
#include "server/net/map_picture.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kPageLife{2};
constexpr int kCitiesOnPage = 24;

constexpr std::string_view kPageStyle = R"css(
:root { color-scheme: dark; font: 16px/1.5 system-ui, sans-serif; }
body { background: #11161e; color: #eef2f7; max-width: 68rem; margin: auto; padding: 1.5rem; }
h1 { font-size: 2.4rem; margin: 0; }
h2 { font-size: 1.2rem; margin: 0; overflow-wrap: anywhere; }
p, dt, li { color: #9dabbd; }
main { display: grid; gap: 1rem; margin: 1.5rem 0;
       grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)); }
article, section { background: #1a212c; border: 1px solid #374457; border-radius: 12px;
                   padding: 1rem; }
article { display: flex; flex-direction: column; gap: .7rem; }
article p, dl, dd { margin: 0; }
img { width: 100%; aspect-ratio: 6 / 5; object-fit: contain; image-rendering: pixelated;
      border-radius: 8px; background: #11161e; }
dl { display: flex; justify-content: space-between; }
dt { font-size: .8rem; }
dd { font-weight: 600; }
code { color: #eef2f7; font-size: .85rem; overflow-wrap: anywhere; user-select: all; }
a { background: #ffc553; color: #11161e; font-weight: 600; text-align: center; padding: .5rem;
    border-radius: 8px; text-decoration: none; margin-top: auto; }
)css";

constexpr std::string_view kPageScript = R"js(
const cities = page => [...page.querySelectorAll("article")].map(city => city.id).join();
setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(".").catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  // Only what is live is replaced, so that a link which is being copied stays selected.
  const live = cities(fresh) === cities(document) ? "img, h2, dl" : "main";
  const parts = fresh.querySelectorAll(live);
  document.querySelectorAll(live).forEach((part, index) => {
    if (!part.isEqualNode(parts[index])) part.replaceWith(parts[index]);
  });
}, 3000);
)js";

std::string escaped(const std::string& text) {
  return boost::property_tree::xml_parser::encode_char_entities(text);
}

std::string picture_of(const pb::CityEntry& city) {
  try {
    return map_picture(codec::unpack_tiles(city.thumbnail()));
  } catch (const codec::Malformed&) {
    return {};  // One damaged summary must not take the page down.
  }
}

std::string card_for(const pb::CityEntry& city, Link link) {
  link.city = city.id();
  return fmt::format(
      R"(<article id="city-{id}">
<img src="{picture}" alt="Map of {name}">
<h2 dir="auto">{name}</h2>
<dl><div><dt>Population</dt><dd>{population}</dd></div><div><dt>Year</dt><dd>{year}</dd></div>
<div><dt>Rules</dt><dd>{rules}</dd></div><div><dt>Here now</dt><dd>{here}</dd></div></dl>
<p><code>{link}</code></p>
<a href="{link}">{verb} in Borough</a>
</article>
)",
      fmt::arg("id", escaped(city.id())), fmt::arg("picture", picture_of(city)),
      fmt::arg("name", escaped(city.name())),
      fmt::arg("population", fmt::group_digits(std::max<std::int64_t>(city.population(), 0))),
      fmt::arg("year", city.month() / 12), fmt::arg("rules", escaped(city.rules())),
      fmt::arg("here", city.visitor_count()), fmt::arg("link", escaped(to_string(link))),
      fmt::arg("verb", city.role() == pb::BUILDER ? "Build" : "Watch"));
}

std::string page_for(const pb::Lobby& lobby, const Link& server) {
  std::string cards;
  for (const pb::CityEntry& city : lobby.cities()) cards += card_for(city, server);
  if (cards.empty()) cards = "<p>No city here is open to the public. Ask the host for a link.</p>";
  if (const auto more = lobby.total() - lobby.cities_size(); more > 0)
    cards += fmt::format("<p>Borough lists {} more at <code>{}</code></p>", more,
                         escaped(to_string(server)));
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Borough</title>
<style>{}</style>
<script src="live.js" defer></script>
<h1>Borough</h1>
<p>Cities that people build together, as they are now.</p>
<main>
{}</main>
<section>
<h2>How to join</h2>
<ol>
<li>Get Borough's source, from the host of this server or wherever it is published.</li>
<li>In its folder, run <code>scripts/play</code>. It installs what is missing, and builds and opens
the client.</li>
<li>Paste a city's link on the start screen. You need no account.</li>
</ol>
</section>
</html>
)",
                     kPageStyle, cards);
}

}  // namespace

void FrontPage::fetch(wire::Respond respond) {
  std::unique_lock lock(mutex_);
  if (wire::Clock::now() < fresh_until_) {
    respond(page_);
    return;
  }
  waiting_.push_back(std::move(respond));
  if (waiting_.size() > 1) return;
  lock.unlock();
  pb::List query;
  query.set_count(kCitiesOnPage);
  query.set_thumbnails(true);
  services_.host.list({}, query, [this](OrError<pb::Lobby> lobby) {
    services_.host.shard_of({}).worker().post([this, lobby = std::move(lobby)] { publish(lobby); });
  });
}

void FrontPage::publish(const OrError<pb::Lobby>& lobby) {
  wire::HttpResponse page{503, "The list of cities cannot be read.\n"};
  if (lobby) page = {200, page_for(*lobby, services_.link), "text/html; charset=utf-8"};
  const std::scoped_lock lock(mutex_);
  page_ = std::move(page);
  fresh_until_ = wire::Clock::now() + kPageLife;
  for (wire::Respond& respond : std::exchange(waiting_, {})) respond(page_);
}

wire::HttpResponse FrontPage::script() {
  return {200, std::string(kPageScript), "text/javascript; charset=utf-8"};
}

}  // namespace borough::server
