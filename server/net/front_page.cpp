#include "server/net/front_page.hpp"

#include <utility>

#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <fmt/format.h>

#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/codec/view.hpp"
#include "server/net/map_picture.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kPageLife{2};
constexpr int kCitiesOnPage = 24;

constexpr std::string_view kPageStyle = R"css(
:root { color-scheme: dark; font: 16px/1.5 Inter, system-ui, sans-serif; }
body { background: #11161e; color: #eef2f7; max-width: 72rem; margin: auto; padding: 2rem 1.5rem; }
h1 { font-size: 2.4rem; line-height: 1.2; margin: 0; }
h2 { font-size: 1.25rem; margin: 0; overflow-wrap: anywhere; }
p, dt, li { color: #9dabbd; }
p, dl, dd { margin: 0; }
main { display: grid; gap: 1.25rem; margin: 1.75rem 0;
       grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr)); }
article, section { background: #1a212c; border: 1px solid #374457; border-radius: 12px; }
article { display: flex; flex-direction: column; gap: .8rem; max-width: 42rem; overflow: hidden; }
article > :not(img) { margin-inline: 1rem; }
section { padding: 1rem 1.25rem; }
ol { margin: .5rem 0 0; padding-left: 1.25rem; }
img { width: 100%; aspect-ratio: 1.6; background: #1d2a38; }
dl { display: flex; justify-content: space-between; }
dt { font-size: .8rem; }
dd { font-weight: 600; text-transform: capitalize; }
code { color: #eef2f7; font-size: .85rem; overflow-wrap: anywhere; user-select: all; }
footer { display: grid; grid-template-columns: 1fr auto; gap: .6rem; margin-block: auto 1rem; }
footer code { grid-column: span 2; color: #9dabbd; font-size: .75rem; white-space: nowrap;
              overflow: hidden; text-overflow: ellipsis; }
a, button { font: inherit; font-weight: 600; text-align: center; text-decoration: none;
            padding: .5rem 1rem; border: 0; border-radius: 8px; cursor: pointer; }
a { background: #ffc553; color: #11161e; }
button { background: #2a3443; color: inherit; min-width: 7.5rem; }
a:hover, button:hover { filter: brightness(1.15); }
)css";

constexpr std::string_view kPageScript = R"js(
const cities = page => [...page.querySelectorAll("article")].map(city => city.id).join();
// Returns how many bytes it took.
async function refresh() {
  const response = document.hidden ? null : await fetch(".");
  if (!response?.ok) return 0;
  const html = await response.text();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  // Only what is live is replaced, so that a link which is being copied stays selected.
  const live = cities(fresh) === cities(document) ? "img, h2, dl" : "main";
  const parts = fresh.querySelectorAll(live);
  document.querySelectorAll(live).forEach((part, index) => {
    if (part.isEqualNode(parts[index])) return;
    // A picture that keeps its place does not blink.
    if (part.src) Object.assign(part, {src: parts[index].src, alt: parts[index].alt});
    else part.replaceWith(parts[index]);
  });
  return html.length;
}
// Many large cities are refreshed less often, so that a visitor costs the host at most 20 KB/s.
const refreshAfter = bytes =>
  setTimeout(() => refresh().catch(() => 0).then(refreshAfter), Math.max(3000, bytes / 20));
refreshAfter(document.documentElement.outerHTML.length);
document.addEventListener("click", async ({target}) => {
  if (!target.matches("button")) return;
  const link = target.nextElementSibling;
  getSelection().selectAllChildren(link);
  const copied = await navigator.clipboard?.writeText(link.textContent).then(() => true, () => false);
  target.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => target.textContent = "Copy link", 2000);
});
)js";

std::string escaped(const std::string& text) {
  return boost::property_tree::xml_parser::encode_char_entities(text);
}

std::string picture_of(const pb::CityEntry& city) {
  try {
    const TileMap map = codec::unpack_tiles(city.thumbnail());
    return map_picture(map, map.size() != codec::from_pb(city.size()));
  } catch (const codec::Malformed&) {
    return {};  // One damaged summary must not take the page down.
  }
}

std::string card_for(const pb::CityEntry& city, Link link) {
  link.city = city.id();
  return fmt::format(
      R"(<article id="city-{id}">
<img src="{picture}" alt="{name}, from above">
<h2 dir="auto">{name}</h2>
<dl><div><dt>Population</dt><dd>{population}</dd></div><div><dt>Year</dt><dd>{year}</dd></div>
<div><dt>Rules</dt><dd>{rules}</dd></div><div><dt>Here now</dt><dd>{here}</dd></div></dl>
<footer><a href="{link}">{verb} in Borough</a><button>Copy link</button><code>{link}</code></footer>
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
<h2>New to Borough?</h2>
<ol>
<li>Install it. The host of this server can give you its packages, or its source, in which
<code>scripts/play</code> builds and opens it.</li>
<li>Press a city's yellow button, or copy its link and paste that on Borough's start screen. You
need no account.</li>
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
