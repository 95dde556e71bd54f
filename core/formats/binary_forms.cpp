#include <algorithm>
#include <limits>
#include <optional>

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#include "core/formats/cty_layout.hpp"
#include "core/formats/map_checks.hpp"
#include "core/formats/stored_city.hpp"

namespace borough::formats {
namespace {

enum class Encoding : std::uint8_t {
  HighWordFirst,  // Big-endian 16-bit words.
  LowWordFirst,   // The same, but for the two halves of a 32-bit value.
  Wide,           // Little-endian 32-bit values; funding in percent; no yearly histories.
};

struct Form {
  Encoding encoding = Encoding::HighWordFirst;
  std::size_t history_values = 240, setting_values = kSettingCount;
  Size size = kClassicSize;
  std::size_t layers = 1;

  constexpr std::size_t first_setting() const { return kHistoryCount * history_values; }
  constexpr std::size_t first_cell() const { return first_setting() + setting_values; }
  constexpr std::size_t bytes() const {
    return (first_cell() + layers * size.area()) * (encoding == Encoding::Wide ? 4 : 2);
  }
};

constexpr Form kCommonForm{};
constexpr Form kUnityForm{Encoding::LowWordFirst, 480, 480};
constexpr std::array<Form, 6> kForms{{
    kCommonForm,
    kUnityForm,
    {.layers = 2},
    {Encoding::Wide, 120},
    {.size = kCtySizes[1]},
    {.size = kCtySizes[2]},
}};

constexpr std::size_t kHeaderBytes = 128;
constexpr std::size_t kSignatureOffset = 65;
constexpr std::string_view kSignature = "CITYMCRP";

class Values {
 public:
  Values(const Form& form, std::string_view bytes)
      : form_(form), bytes_(reinterpret_cast<const unsigned char*>(bytes.data())) {}

  std::int32_t at(std::size_t index) const {
    if (wide()) return boost::endian::load_little_s32(bytes_ + 4 * index);
    return boost::endian::load_big_s16(bytes_ + 2 * index);
  }
  std::int32_t setting(Setting which) const { return at(index_of(which)); }
  std::int64_t long_setting(Setting which) const {
    if (wide()) return setting(which);
    const std::size_t low = form_.encoding == Encoding::LowWordFirst ? 0 : 1;
    return std::int64_t{at(index_of(which) + 1 - low)} * 0x10000 +
           static_cast<std::uint16_t>(at(index_of(which) + low));
  }
  std::int64_t share(Setting which) const {
    return wide() ? share_of_percent(setting(which)) : long_setting(which);
  }

  CityFile::History history(std::size_t number) const {
    CityFile::History history;
    const std::size_t first = number * form_.history_values;
    for (std::size_t entry = 0; entry < history.monthly.size(); ++entry) {
      history.monthly[entry] = at(first + entry);
      if (!wide()) history.yearly[entry] = at(first + history.monthly.size() + entry);
    }
    return history;
  }

  // Nothing if a value is too large to be a cell.
  std::optional<TileMap> map() const {
    TileMap map(form_.size);
    for (int index = 0; index < form_.size.area(); ++index) {
      const std::int32_t cell = at(form_.first_cell() + index);
      if (cell < std::numeric_limits<std::int16_t>::min() ||
          cell > std::numeric_limits<std::uint16_t>::max())
        return std::nullopt;
      map.set(map.pos_of(index), tile_of_cell(static_cast<std::uint16_t>(cell)));
    }
    return map;
  }

  // Old files hold junk here, so this is asked only where the length alone leaves a doubt.
  bool has_sound_settings() const {
    const auto within = [this](Setting which, int low, int high) {
      return setting(which) >= low && setting(which) <= high;
    };
    return within(Setting::Level, 0, 2) && within(Setting::CityClass, 0, 5) &&
           within(Setting::Score, 1, 1000) && within(Setting::Speed, 0, 4);
  }
  bool has_blank_settings() const {
    for (std::size_t index = form_.first_setting(); index < form_.first_cell(); ++index)
      if (at(index) != 0) return false;
    return true;
  }

 private:
  bool wide() const { return form_.encoding == Encoding::Wide; }
  std::size_t index_of(Setting which) const {
    return form_.first_setting() + static_cast<std::size_t>(which);
  }

  Form form_;
  const unsigned char* bytes_;
};

[[noreturn]] void refuse_as_cut_short(std::size_t bytes, std::size_t whole_bytes) {
  throw Unreadable(fmt::format("the file is truncated: it has {} of its {} bytes",
                               fmt::group_digits(bytes), fmt::group_digits(whole_bytes)));
}

TileMap checked_map(const Form& form, std::string_view bytes) {
  const Values values(form, bytes);
  const auto map = values.map();
  const bool blank = values.has_blank_settings();
  if (blank && form.bytes() < kUnityForm.bytes() && Values(kUnityForm, bytes).has_sound_settings())
    refuse_as_cut_short(bytes.size(), kUnityForm.bytes());
  if (!map || is_noise(*map) || (blank && *map == TileMap(form.size)) ||
      (form.encoding == Encoding::LowWordFirst && !values.has_sound_settings()))
    throw Unreadable(
        "the file is as long as a city file, but what it holds is not a city: it is damaged, "
        "truncated or of another kind");
  for (const Form& larger : kForms) {
    if (larger.size.height > form.size.height && reads_better_with_height(*map, larger.size.height))
      refuse_as_cut_short(bytes.size(), larger.bytes());
  }
  return *map;
}

StoredCity read_form(const Form& form, std::string_view bytes) {
  using enum Setting;
  const Values values(form, bytes);
  StoredCity city{
      .map = checked_map(form, bytes),
      .valves = {values.setting(ResidentialValve), values.setting(CommercialValve),
                 values.setting(IndustrialValve)},
      .populations = {values.setting(ResidentialPopulation), values.setting(CommercialPopulation),
                      values.setting(IndustrialPopulation)},
      .clock = values.long_setting(Clock),
      .funds = values.long_setting(Funds),
      .crime_trend = values.setting(CrimeTrend),
      .pollution_trend = values.setting(PollutionTrend),
      .average_land_value = values.setting(AverageLandValue),
      .average_crime = values.setting(AverageCrime),
      .average_pollution = values.setting(AveragePollution),
      .level = values.setting(Level),
      .city_class = values.setting(CityClass),
      .score = values.setting(Score),
      .tax = values.setting(Tax),
      .speed = values.setting(Speed),
      .auto_bulldoze = values.setting(AutoBulldoze) != 0,
      .road_share = values.share(RoadShare),
      .fire_share = values.share(FireShare),
      .police_share = values.share(PoliceShare),
  };
  for (std::size_t number = 0; number < kHistoryCount; ++number)
    city.histories[number] = values.history(number);
  return city;
}

bool has_header(std::string_view bytes) {
  if (bytes.size() > kSignatureOffset && bytes.substr(kSignatureOffset).starts_with(kSignature))
    return true;
  return bytes.size() == kHeaderBytes + kCommonForm.bytes() &&
         Values(kCommonForm, bytes.substr(kHeaderBytes)).has_sound_settings();
}

// LZSS leaves the header's signature readable, but for a flag byte after every eight others.
bool is_compressed_scenario(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, kHeaderBytes);
  const std::size_t half = kSignature.size() / 2;
  return bytes.size() < kCommonForm.bytes() &&
         (start.contains(kSignature.substr(0, half)) || start.contains(kSignature.substr(half)));
}

}  // namespace

StoredCity read_binary_form(std::string_view bytes) {
  if (has_header(bytes)) {
    // Padding and a Macintosh resource fork may follow the city.
    if (bytes.size() < kHeaderBytes + kCommonForm.bytes())
      refuse_as_cut_short(bytes.size(), kHeaderBytes + kCommonForm.bytes());
    return read_form(kCommonForm, bytes.substr(kHeaderBytes, kCommonForm.bytes()));
  }
  if (const auto* form = std::ranges::find(kForms, bytes.size(), &Form::bytes);
      form != kForms.end())
    return read_form(*form, bytes);
  if (is_compressed_scenario(bytes))
    throw Unreadable(
        "the file looks like a compressed DOS scenario (.PSN), which Borough does not open; save "
        "it as a city in that game first");
  throw Unreadable(fmt::format(
      "the file is truncated or not a city: it has {} bytes, and the usual city file has {}",
      fmt::group_digits(bytes.size()), fmt::group_digits(kCommonForm.bytes())));
}

}  // namespace borough::formats
