#pragma once

#include <cstdint>
#include <string_view>

#include "core/classic/agents.hpp"
#include "core/metro/workforce/headcount.hpp"

// M6: what ails a home or a workplace, and what comes of it.
namespace borough::metro {

struct Workforce;

// A figure gives these numbers: only append.
enum class Trouble : std::uint8_t {
  None,
  TooFewJobs,
  JobsOutOfReach,
  NoCar,
  LongCommutes,
  TooFewShops,
  ShopsOutOfReach,
  EmptyShops,
  TooFewWorkers,
  WorkersOutOfReach,
  LateStaff,
};
inline constexpr int kTroubles = static_cast<int>(Trouble::LateStaff) + 1;

struct TroubleWording {
  std::string_view name;   // For programs.
  std::string_view label;  // A few words.
  std::string_view text;   // The cause and the cure, of one building or of many.
};
const TroubleWording& wording_of(Trouble trouble);

// Tells the cause of a building's trouble from the state of the whole city.
class Diagnosis {
 public:
  Diagnosis(const City& city, const Headcount& count);

  Trouble of(const Home& home) const;
  Trouble of(const Workplace& workplace) const;

  struct Finding {
    Trouble trouble = Trouble::None;
    TilePos where{};  // The largest building that has it.
  };
  // The trouble that touches most rooms and places, if that is a tenth of them or more.
  Finding chief() const;

 private:
  Trouble cause_of_poverty(const Home& home) const;

  const Workforce& force_;
  int workers_ = 0, places_ = 0;
  int shop_places_ = 0, goods_on_sale_ = 0;
};

classic::Outlook outlook_of(const Workforce& force, TilePos centre);

// Posts the chief trouble.
void advise(City& city);

}  // namespace borough::metro
