#include "tests/core/formats/samples.hpp"

#include <utility>

#include <fmt/format.h>
#include <zlib.h>

#include "core/world/catalogue.hpp"
#include "core/world/terrain.hpp"

namespace borough::test {
namespace {

constexpr std::size_t kHistoryBytes = 480;

int cell_of(Tile tile) { return number_of(tile.id) + tile.flags * 1024; }

void append_little_endian(std::string& bytes, std::int64_t value) {
  for (int byte = 0; byte < 4; ++byte) bytes += static_cast<char>(value >> (8 * byte));
}

}  // namespace

CityFile sample_city(Size size) {
  CityFile city{.map = generate_terrain(size, 3),
                .valves = {900, -40, 0},
                .clock = 70001,
                .funds = 1234567,
                .level = 1,
                .city_class = 1,
                .score = 612,
                .tax = 9,
                .speed = 2,
                .auto_bulldoze = false,
                .shares = {.road = 32768, .fire = 16384}};
  city.histories[1].monthly[2] = 77;
  for (const TilePos centre :
       {TilePos{1, 1}, TilePos{20, 9}, TilePos{size.width - 3, size.height - 3}}) {
    footprint(centre, 4).for_each([&](TilePos pos) {
      city.map.set(
          pos,
          fresh(part_of(tiles::kStadium, {pos.x - centre.x, pos.y - centre.y})).with(kPowered));
    });
  }
  return city;
}

std::string as_cty(const CityFile& city) { return write_cty(city).value(); }

std::string with_mac_header(std::string_view cty) {
  std::string header(128, '\0');
  header.replace(1, 7, "\x06Sample");
  header.replace(65, 8, "CITYMCRP");
  header.replace(85, 2, "\x69\xF0");
  return header.append(cty);
}

std::string as_unity_form(const CityFile& city) {
  const std::string cty = as_cty(city);
  std::string bytes;
  for (std::size_t history = 0; history < 6; ++history)
    bytes.append(cty, history * kHistoryBytes, kHistoryBytes).append(kHistoryBytes, '\0');
  std::string settings = cty.substr(2880, 240);
  for (const std::size_t word : {8, 50, 58, 60, 62})
    for (const std::size_t byte : {2 * word, 2 * word + 1})
      std::swap(settings[byte], settings[byte + 2]);
  return bytes.append(settings).append(720, '\0').append(cty, 3120);
}

std::string as_wide_form(const CityFile& city) {
  std::array<std::int64_t, 120> settings{};
  std::ranges::copy(city.valves, &settings[5]);
  settings[8] = city.clock;
  settings[15] = city.level;
  settings[16] = city.city_class;
  settings[17] = city.score;
  settings[50] = city.funds;
  settings[56] = city.tax;
  settings[57] = city.speed;
  settings[58] = city.shares.police * 100 / 65536;
  settings[60] = city.shares.fire * 100 / 65536;
  settings[62] = city.shares.road * 100 / 65536;
  std::string bytes;
  for (const CityFile::History& history : city.histories)
    for (const int entry : history.monthly) append_little_endian(bytes, entry);
  for (const std::int64_t setting : settings) append_little_endian(bytes, setting);
  whole(city.map.size()).for_each([&](TilePos pos) {
    append_little_endian(bytes, cell_of(city.map.at(pos)));
  });
  return bytes;
}

std::string as_xml(const CityFile& city) {
  std::string rows;
  for (int y = 0; y < city.map.size().height; ++y) {
    rows += "<mapRow>";
    for (int x = 0; x < city.map.size().width; ++x) {
      const Tile tile = city.map.at({x, y});
      rows += fmt::format("{}{}{}", x == 0 ? "" : " ", number_of(tile.id),
                          tile.has(kPowered) ? ":pwr" : "");
    }
    rows += "</mapRow>\n";
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<micropolis>
<com-history><shortTerm>{}</shortTerm><longTerm/></com-history>
<valves resValve="{}" comValve="{}" indValve="{}"/>
<cityTime time="{}"/>
<misc gameLevel="{}" autoBulldoze="false" simSpeed="NORMAL"/>
<evaluation cityClass="{}" cityScore="{}"/>
<budget funds="{}" cityTax="{}" policePercent="100" firePercent="25" roadPercent="50"/>
<map>
{}</map>
</micropolis>
)",
                     fmt::join(city.histories[1].monthly, " "), city.valves[0], city.valves[1],
                     city.valves[2], city.clock, city.level, city.city_class, city.score,
                     city.funds, city.tax, rows);
}

std::string as_json(const CityFile& city) {
  const Size size = city.map.size();
  std::vector<std::string> cells;
  for (int y = 0; y < size.height; ++y)
    for (int x = 0; x < size.width; ++x)
      cells.push_back(fmt::format(R"({{"value":{}}})", cell_of(city.map.at({x, y}))));
  return fmt::format(R"({{"version":3,"name":"Sample","_cityTime":{},"totalFunds":{},"cityTax":{},
"_speed":{},"_gameLevel":{},"autoBulldoze":false,"cityClass":"TOWN","cityScore":{},
"roadPercent":0.5,"firePercent":0.25,"policePercent":1,"resValve":{}.25,"comValve":{},
"comHist10":[{}],"width":{},"height":{},"map":[{}]}}
)",
                     city.clock, city.funds, city.tax, city.speed, city.level, city.score,
                     city.valves[0], city.valves[1], fmt::join(city.histories[1].monthly, ","),
                     size.width, size.height, fmt::join(cells, ","));
}

std::string gzipped(std::string_view plain) {
  std::string input(plain);
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, input.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace borough::test
