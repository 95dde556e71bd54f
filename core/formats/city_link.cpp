#include "core/formats/city_link.hpp"

#include <algorithm>
#include <optional>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>

#include "core/formats/city_file.hpp"
#include "core/formats/sealing.hpp"

namespace borough {
namespace {

constexpr std::string_view kCityPrefix = "borough:city/", kMapPrefix = "borough:map/";
// Base64 for URLs.
constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
// The words before a link may be this long.
constexpr std::size_t kLongestLeadIn = 4096;

std::string_view prefix_for(SketchOf what) {
  return what == SketchOf::City ? kCityPrefix : kMapPrefix;
}

// The last digit always has bits to spare, so it is never "-" or "_", which chat programs take for
// punctuation.
constexpr std::size_t digits_for(std::size_t bytes) { return bytes * 8 / 6 + 1; }

std::string digits_of(std::string bytes) {
  using Sixes = boost::archive::iterators::transform_width<const char*, 6, 8, int>;
  std::string digits(digits_for(bytes.size()), 'A');
  bytes.append(2, '\0');
  Sixes next(bytes.data());
  for (char& digit : digits) digit = kDigits[*next++];
  return digits;
}

std::string bytes_of(std::string_view digits) {
  using Eights = boost::archive::iterators::transform_width<const char*, 8, 6>;
  std::string sixes(digits.size() + 2, '\0');
  std::ranges::transform(digits, sixes.begin(),
                         [](char digit) { return static_cast<char>(kDigits.find(digit)); });
  std::string bytes(digits.size() * 6 / 8, '\0');
  Eights next(sixes.data());
  for (char& byte : bytes) byte = *next++;
  return bytes;
}

struct Opening {
  SketchOf what;
  std::string_view rest;
};

// Even the prefix may have been wrapped.
std::optional<Opening> find_opening(std::string_view text) {
  std::string kept;
  for (std::size_t at = 0; at < std::min(text.size(), kLongestLeadIn); ++at) {
    if (!kDigits.contains(text[at]) && text[at] != ':' && text[at] != '/') continue;
    kept.push_back(text[at]);
    for (const SketchOf what : {SketchOf::City, SketchOf::Terrain})
      if (boost::iends_with(kept, prefix_for(what), std::locale::classic()))
        return Opening{what, text.substr(at + 1)};
  }
  return std::nullopt;
}

// Moves up to so many digits out of the text, passing over whatever lies between them.
std::string take_digits(std::string_view& text, std::size_t count) {
  std::string digits;
  for (; !text.empty() && digits.size() < count; text.remove_prefix(1))
    if (kDigits.contains(text.front())) digits.push_back(text.front());
  return digits;
}

}  // namespace

std::string city_link(const PackedCity& city) {
  return std::string(prefix_for(city.sketch.what)) + digits_of(pack(city));
}

bool holds_city_link(std::string_view text) { return find_opening(text).has_value(); }

std::expected<PackedCity, std::string> read_city_link(std::string_view text) {
  if (text.size() > kMaxCityFileBytes)
    return std::unexpected("that is too long to be a city's link");
  auto opening = find_opening(text);
  if (!opening)
    return std::unexpected(
        fmt::format("that is not a link that begins {} or {}", kCityPrefix, kMapPrefix));

  std::string_view& rest = opening->rest;
  std::string digits = take_digits(rest, digits_for(formats::kSealHeadBytes));
  if (digits.size() < digits_for(formats::kSealHeadBytes))
    return std::unexpected("the link is cut short; copy all of it");
  const std::size_t wanted =
      std::max(digits_for(formats::sealed_length(bytes_of(digits))), digits.size());
  digits += take_digits(rest, wanted - digits.size());
  if (digits.size() < wanted) {
    const std::size_t prefix = prefix_for(opening->what).size();
    return std::unexpected(fmt::format("the link is cut short: it has {} of its {} characters",
                                       prefix + digits.size(), prefix + wanted));
  }

  const std::string bytes = bytes_of(digits);
  auto city = unpack(bytes);
  if (!city) return std::unexpected("the link " + city.error());
  const bool runs_on = !rest.empty() && kDigits.substr(0, kDigits.find('-')).contains(rest.front());
  if (runs_on || digits_of(bytes) != digits || city->sketch.what != opening->what)
    return std::unexpected("the link has been altered");
  return city;
}

}  // namespace borough
