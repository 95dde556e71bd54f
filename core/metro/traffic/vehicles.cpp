#include "core/metro/traffic/vehicles.hpp"

#include <array>

namespace borough::metro {
namespace {

struct VehicleSpec {
  int length, km_per_hour;
  int acceleration, braking;  // In centimetres a second, each second.
};

constexpr std::array<VehicleSpec, kVehicleKinds - 1> kVehicleSpecs{{
    {200, 32, 200, 400},   // Scooter
    {430, 52, 230, 440},   // Car
    {700, 50, 160, 360},   // Truck
    {900, 50, 130, 340},   // Bus
    {700, 35, 120, 340},   // Refuse truck
    {800, 65, 200, 440},   // Fire engine
    {450, 75, 340, 560},   // Police car
    {560, 70, 260, 480},   // Ambulance
    {2000, 70, 120, 240},  // Train
}};

constexpr int kPercentPerWealthClass = 8;
constexpr int kPercentWhenLoaded = 70;

}  // namespace

void equip(Car& car, const Trip& trip) {
  constexpr int kTicksSquared = kTicksPerSecond * kTicksPerSecond;
  const VehicleSpec& spec = kVehicleSpecs[static_cast<std::size_t>(trip.kind)];
  int percent = 100 + kPercentPerWealthClass * trip.wealth;
  if (trip.kind == VehicleKind::Truck && trip.outbound)
    percent = percent * kPercentWhenLoaded / 100;
  car.length = spec.length;
  car.top_speed = speed_of(spec.km_per_hour) * percent / 100;
  car.acceleration = spec.acceleration * percent / 100 / kTicksSquared;
  car.braking = spec.braking * (100 + percent) / 200 / kTicksSquared;
  car.siren = is_emergency(trip.kind) && trip.outbound;
}

}  // namespace borough::metro
