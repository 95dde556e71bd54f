#pragma once

namespace borough::metro {

struct City;

// M5: for the riders who have waited longest, while the track has room.
void send_trains(City& city);

}  // namespace borough::metro
