#include "server/telemetry/metrics.hpp"

#include <array>
#include <utility>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace borough::server {

struct Metrics::Instruments {
  prometheus::Counter* total(const std::string& name, const std::string& help) {
    auto named = prometheus::BuildCounter().Name("borough_" + name + "_total").Help(help);
    return &named.Register(registry).Add({});
  }
  prometheus::Gauge* level(const std::string& name, const std::string& help) {
    return &prometheus::BuildGauge().Name("borough_" + name).Help(help).Register(registry).Add({});
  }
  prometheus::Histogram* timing(const std::string& name, const std::string& help) {
    const prometheus::Histogram::BucketBoundaries seconds{0.0001, 0.0003, 0.001, 0.003, 0.01,
                                                          0.025,  0.05,   0.25,  1,     10};
    auto named = prometheus::BuildHistogram().Name("borough_" + name + "_seconds").Help(help);
    return &named.Register(registry).Add({}, seconds);
  }

  prometheus::Registry registry;
  // Each is in the order of its enumeration.
  std::array<prometheus::Counter*, 7> totals{
      total("frames", "Frames run, over all cities"),
      total("commands", "Commands applied"),
      total("refusals", "Requests answered with an error"),
      total("sent_bytes", "Bytes of messages sent"),
      total("resyncs", "Keyframes sent to viewers that fell behind or asked"),
      total("store_failures", "Reads and writes of the store that failed"),
      total("lost_seconds", "Time that overload has taken from cities, added up")};
  std::array<prometheus::Gauge*, 6> levels{
      level("connections", "Open WebSockets"),
      level("viewers", "Players in cities"),
      level("awake_cities", "Cities in memory"),
      level("pending_commands", "Commands awaiting the disk"),
      level("slowed_cities", "Cities that overload slows by a tenth or more"),
      level("queued_bytes", "Bytes that wait to be written to connections")};
  std::array<prometheus::Histogram*, 3> timings{
      timing("tick", "Time that a thread steps and streams cities without a break"),
      timing("lateness", "How late a watched city's frames began"),
      timing("commit", "Time of a commit")};
};

Metrics::Metrics() : instruments_(std::make_unique<Instruments>()) {}

Metrics::~Metrics() = default;

void Metrics::add(Total total, double amount) {
  instruments_->totals[std::to_underlying(total)]->Increment(amount);
}

void Metrics::add(Level level, double amount) {
  instruments_->levels[std::to_underlying(level)]->Increment(amount);
}

double Metrics::value(Level level) const {
  return instruments_->levels[std::to_underlying(level)]->Value();
}

void Metrics::observe(Timing timing, std::chrono::duration<double> time) {
  instruments_->timings[std::to_underlying(timing)]->Observe(time.count());
}

std::string Metrics::text() const {
  return prometheus::TextSerializer().Serialize(instruments_->registry.Collect());
}

}  // namespace borough::server
