#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

namespace borough::server {

enum class Total : std::uint8_t {
  Frames,
  Commands,
  Refusals,
  SentBytes,
  Resyncs,
  StoreFailures,
  LostSeconds,
};
enum class Level : std::uint8_t {
  Connections,
  Viewers,
  AwakeCities,
  PendingCommands,
  SlowedCities,
  QueuedBytes
};
enum class Timing : std::uint8_t { Tick, Lateness, Commit };

// Safe on any thread.
class Metrics {
 public:
  Metrics();
  Metrics(const Metrics&) = delete;
  Metrics& operator=(const Metrics&) = delete;
  ~Metrics();

  void add(Total total, double amount = 1);
  void add(Level level, double amount);
  double value(Level level) const;
  void observe(Timing timing, std::chrono::duration<double> time);

  // In Prometheus's text format.
  std::string text() const;

 private:
  struct Instruments;
  std::unique_ptr<Instruments> instruments_;
};

}  // namespace borough::server
