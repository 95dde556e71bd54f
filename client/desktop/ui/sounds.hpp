#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace borough::desktop {

enum class Sound : std::uint8_t { Lay, Build, Bulldoze, Refuse, Warning, Milestone, Alarm };

inline constexpr int kSampleRate = 44100;

// Mono samples. The volume is from 0 to 100.
std::vector<std::int16_t> synthesise(Sound sound, int volume);

// Plays on its own thread, because opening a device can take a second. The device is held only
// while sounds keep coming, and without one the speaker is silent.
class Speaker {
 public:
  Speaker();
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  void play(Sound sound, int volume);

 private:
  struct Request {
    Sound sound{};
    int volume = 0;
  };

  void run();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Request> next_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace borough::desktop
