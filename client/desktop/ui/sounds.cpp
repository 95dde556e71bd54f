#include "client/desktop/ui/sounds.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <numbers>
#include <random>
#include <utility>

#include <al.h>
#include <alc.h>

namespace borough::desktop {
namespace {

// A struck note that dies away. Times are in seconds and pitches in hertz.
struct Note {
  double start = 0, length = 0;
  double pitch = 0, end_pitch = 0;
  double rumble = 0;  // The share that is low noise rather than tone.
};

std::vector<Note> notes_of(Sound sound) {
  switch (sound) {
    case Sound::Lay: return {{0, 0.07, 520, 430, 0.2}, {0.05, 0.09, 660, 560, 0.2}};
    case Sound::Build: return {{0, 0.16, 190, 110, 0.3}, {0.06, 0.22, 587, 587}};
    case Sound::Bulldoze: return {{0, 0.25, 110, 60, 0.8}, {0.09, 0.25, 90, 50, 0.9}};
    case Sound::Refuse: return {{0, 0.12, 247, 240}, {0.1, 0.18, 196, 185}};
    case Sound::Warning: return {{0, 0.3, 698, 698}, {0.14, 0.4, 587, 587}};
    case Sound::Milestone:
      return {{0, 0.4, 523, 523},
              {0.11, 0.4, 659, 659},
              {0.22, 0.4, 784, 784},
              {0.33, 0.8, 1047, 1047}};
    case Sound::Alarm:
      return {{0, 0.35, 622, 740},
              {0.28, 0.35, 466, 440},
              {0.56, 0.35, 622, 740},
              {0.84, 0.5, 466, 440}};
  }
  std::unreachable();
}

void mix_in(const Note& note, std::vector<double>& mix) {
  constexpr double kAttackSeconds = 0.004;
  const auto first = static_cast<std::size_t>(note.start * kSampleRate);
  const auto count = static_cast<std::size_t>(note.length * kSampleRate);
  mix.resize(std::max(mix.size(), first + count));

  std::minstd_rand noise(first + 1);
  double phase = 0;
  double rumble = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double along = static_cast<double>(i) / static_cast<double>(count);
    phase += 2 * std::numbers::pi * std::lerp(note.pitch, note.end_pitch, along) / kSampleRate;
    rumble = std::lerp(rumble, std::uniform_real_distribution(-4.0, 4.0)(noise), 0.04);
    const double tone = 0.8 * std::sin(phase) + 0.2 * std::sin(2 * phase);
    const double loudness =
        std::min(1.0, along * note.length / kAttackSeconds) * std::pow(1 - along, 3);
    mix[first + i] += loudness * std::lerp(tone, rumble, note.rumble);
  }
}

// The default output, with a few voices that are used in turn.
class AudioDevice {
 public:
  AudioDevice() : device_(alcOpenDevice(nullptr)) {
    if (device_) context_ = alcCreateContext(device_, nullptr);
    if (!context_) return;
    alcMakeContextCurrent(context_);
    alGenSources(kVoices, sources_.data());
    alGenBuffers(kVoices, buffers_.data());
  }
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;

  ~AudioDevice() {
    if (context_) {
      alDeleteSources(kVoices, sources_.data());
      alDeleteBuffers(kVoices, buffers_.data());
      alcMakeContextCurrent(nullptr);
      alcDestroyContext(context_);
    }
    if (device_) alcCloseDevice(device_);
  }

  bool is_open() const { return context_ != nullptr; }

  void play(const std::vector<std::int16_t>& samples) {
    voice_ = (voice_ + 1) % kVoices;
    alSourceStop(sources_[voice_]);
    alSourcei(sources_[voice_], AL_BUFFER, 0);
    alBufferData(buffers_[voice_], AL_FORMAT_MONO16, samples.data(),
                 static_cast<ALsizei>(samples.size() * sizeof(std::int16_t)), kSampleRate);
    alSourcei(sources_[voice_], AL_BUFFER, static_cast<ALint>(buffers_[voice_]));
    alSourcePlay(sources_[voice_]);
  }

 private:
  static constexpr int kVoices = 4;

  ALCdevice* device_;
  ALCcontext* context_ = nullptr;
  std::array<ALuint, kVoices> sources_{}, buffers_{};
  int voice_ = 0;
};

}  // namespace

std::vector<std::int16_t> synthesise(Sound sound, int volume) {
  constexpr double kLoudest = 12000;
  std::vector<double> mix;
  for (const Note& note : notes_of(sound)) mix_in(note, mix);

  const double gain = kLoudest * std::pow(volume / 100.0, 2);  // Squared sounds even to the ear.
  std::vector<std::int16_t> samples(mix.size());
  std::ranges::transform(mix, samples.begin(), [gain](double level) {
    return static_cast<std::int16_t>(gain * std::tanh(level));
  });
  return samples;
}

Speaker::Speaker() : thread_([this] { run(); }) {}

Speaker::~Speaker() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Speaker::play(Sound sound, int volume) {
  const std::lock_guard lock(mutex_);
  next_ = {sound, volume};
  wake_.notify_one();
}

void Speaker::run() {
  constexpr std::chrono::seconds kLinger{10};
  const auto woken = [this] { return stopping_ || next_; };
  std::optional<AudioDevice> device;
  for (;;) {
    std::unique_lock lock(mutex_);
    if (device) {
      wake_.wait_for(lock, kLinger, woken);
    } else {
      wake_.wait(lock, woken);
    }
    if (stopping_) return;
    const std::optional<Request> request = std::exchange(next_, std::nullopt);
    lock.unlock();

    if (!request) {
      device.reset();
      continue;
    }
    if (!device && !device.emplace().is_open()) return;
    device->play(synthesise(request->sound, request->volume));
  }
}

}  // namespace borough::desktop
