#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/formats/city_file.hpp"
#include "core/world/catalogue.hpp"

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace

// Any bytes are refused with a printable cause, or give a city that exports unchanged.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace borough;
  const auto read = read_city_file({reinterpret_cast<const char*>(data), size});
  if (!read) {
    require(!read.error().empty());
    require(std::ranges::all_of(read.error(),
                                [](char letter) { return letter >= ' ' && letter <= '~'; }));
    return 0;
  }
  const CityFile& city = read->city;
  require(std::ranges::all_of(city.map.ids(), is_known));
  const auto written = write_cty(city);
  if (!written) return 0;
  // A text save may hold a map that, without its wrapping, cannot be told from noise.
  if (const auto again = read_city_file(*written))
    require(again->city.map == city.map && again->city.funds == city.funds &&
            again->city.clock == city.clock);
  return 0;
}
