#pragma once

namespace borough::metro {

struct City;

// Gives this tick's share of the map its turn to call for help or to send out a refuse truck.
void make_rounds(City& city);

}  // namespace borough::metro
