#include "server/host/live_city.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/access/limits.hpp"

namespace borough::server {
namespace {

constexpr std::int64_t kFramesPerBroadcast = 2;
constexpr std::int64_t kFramesPerOverlays = 20;
constexpr std::int64_t kFramesPerLookAcross = 10;
// So many viewers get their changes merged into fewer messages, those of commands too.
constexpr std::size_t kCrowd = 256;
constexpr std::int64_t kFramesPerCrowdBroadcast = 4;

// These bound the replay after a crash.
constexpr std::int64_t kFramesPerMinute = 1200;
constexpr std::int64_t kFramesPerUnwatchedSnapshot = 10 * kFramesPerMinute;
constexpr std::int64_t kRecordsPerSnapshot = 1000;
// And these the replay of a seek, unless snapshots would take too much of the city's time.
constexpr std::chrono::milliseconds kReplayPerSnapshot{200};
constexpr int kReplayPerSnapshotCost = 10;

}  // namespace

LiveCity::LiveCity(RecoveredCity city, const Surroundings& surroundings,
                   wire::Clock::time_point standings_changed_at)
    : facts_(std::move(city.facts)),
      simulation_(std::move(city.simulation)),
      surroundings_(surroundings),
      receipts_(std::move(city.receipts)),
      builds_(std::move(city.builds)),
      council_(city.society),
      room_(city.society),
      standings_changed_at_(standings_changed_at),
      progress_(city.progress),
      snapshot_progress_(city.from_snapshot_alone ? std::optional(progress_) : std::nullopt),
      stored_frame_(progress_.frame) {
  surroundings_.metrics.add(Level::AwakeCities, 1);
}

LiveCity::~LiveCity() {
  surroundings_.metrics.add(Level::AwakeCities, -1);
  if (audience_) surroundings_.metrics.add(Level::Viewers, -std::ssize(audience_->viewers()));
}

std::map<ViewerPtr, Layers> LiveCity::viewers() const {
  return audience_ ? audience_->viewers() : std::map<ViewerPtr, Layers>{};
}

void LiveCity::advance(std::int64_t frames) {
  update_attendance();
  if (!simulation_->paused()) {
    simulation_->advance(frames);
    surroundings_.metrics.add(Total::Frames, frames);
    view_stale_ = overlays_stale_ = true;
    frontier_.frames_since_look += frames;
    if (frontier_.linked && frontier_.frames_since_look >= kFramesPerLookAcross) look_across();
  }
  if (audience_ && (room_.has_news() || council_.has_news())) share_news();
  frames_since_overlays_ += frames;
  frames_since_broadcast_ += frames;
  if (frames_since_broadcast_ >= (crowded() ? kFramesPerCrowdBroadcast : kFramesPerBroadcast))
    broadcast(crowded() && simulation_->paused());
}

void LiveCity::tell_of_overload(double share) {
  if (!audience_) return;
  const std::string text = fmt::format(
      "The server is overloaded, so this city runs at about {:.0f}% of its speed for now.",
      100 * share);
  audience_->broadcast({{NoticeKind::Warning, "overload", text, figure_of(*simulation_, "month")}},
                       {});
}

void LiveCity::show_command() {
  view_stale_ = overlays_stale_ = true;
  if (!crowded()) broadcast(true);
}

OrError<Layers> LiveCity::layers_for(const pb::Subscription& subscription) const {
  const auto& overlays = simulation_->rules().overlays;
  Layers layers{.movers = subscription.movers(), .company = subscription.company()};
  for (const std::string& name : subscription.overlays()) {
    const auto index = index_by_name(overlays, name);
    if (!index)
      return refuse(pb::Error::UNKNOWN_NAME, fmt::format("there is no overlay \"{}\"", name));
    layers.overlays.insert(*index);
  }
  for (std::size_t index = 0; subscription.all_overlays() && index < overlays.size(); ++index)
    layers.overlays.insert(index);
  return with_street_life(layers, subscription, simulation_->tiles().size());
}

void LiveCity::add_viewer(const ViewerPtr& viewer, const Layers& layers) {
  if (!audience_) {
    audience_ = std::make_unique<Audience>(*simulation_, epoch(), std::move(recent_notices_),
                                           surroundings_.metrics);
    audience_->broadcast(take_and_mark_notices(), {});
  }
  audience_->add(viewer, layers);
  audience_->send_keyframe(viewer, true);
  room_.enter(viewer->who);
  introduce(viewer, true);
  surroundings_.metrics.add(Level::Viewers, 1);
}

void LiveCity::remove_viewer(const ViewerPtr& viewer) {
  if (!audience_ || !audience_->viewers().contains(viewer)) return;
  audience_->remove(viewer);
  see_off(viewer->who);
  room_.leave(viewer->who);
  surroundings_.metrics.add(Level::Viewers, -1);
  if (!audience_->viewers().empty()) return;
  recent_notices_ = audience_->recent_notices();
  audience_.reset();
}

void LiveCity::change_layers(const ViewerPtr& viewer, const Layers& layers) {
  if (!audience_ || !audience_->viewers().contains(viewer)) return;
  const bool had_company = audience_->viewers().at(viewer).company;
  audience_->add(viewer, layers);
  if (!had_company) introduce(viewer, false);
}

void LiveCity::resync(const ViewerPtr& viewer) {
  if (!audience_ || !audience_->viewers().contains(viewer)) return;
  audience_->send_keyframe(viewer, false);
  introduce(viewer, false);
  surroundings_.metrics.add(Total::Resyncs);
}

void LiveCity::describe(pb::CityEntry& entry) const {
  entry.set_population(figure_of(*simulation_, "population"));
  entry.set_month(figure_of(*simulation_, "month"));
  entry.set_running((watched() || facts_.always_on || runs_for_neighbours()) &&
                    !simulation_->paused());
  if (entry.has_thumbnail()) *entry.mutable_thumbnail() = codec::thumbnail_of(simulation_->tiles());
  if (!audience_) return;

  entry.set_visitor_count(audience_->viewers().size());
  for (const ViewerPtr& viewer : audience_->foremost(limits::kVisitorsListed)) {
    pb::CityEntry::Visitor& visitor = *entry.add_visitors();
    visitor.set_name(viewer->who.name);
    visitor.set_role(viewer->who.role);
  }
}

void LiveCity::keep_store_close(std::chrono::duration<double> frame_cost) {
  look_across();
  const Progress now = progress();
  const std::int64_t frames = now.frame - snapshot_progress_.value_or(now).frame;
  // Cities that woke together have their snapshots at different times.
  const auto phase = static_cast<std::int64_t>(std::hash<std::string>{}(facts_.id) >> 32U);
  const bool is_due = watched() ? frames >= kFramesPerMinute
                                : frames > (now.frame + phase) % kFramesPerUnwatchedSnapshot;
  const bool slow_to_seek = watched() && !snapshot_pending_ &&
                            frame_cost * frames > kReplayPerSnapshot &&
                            frame_cost * frames > snapshot_cost_ * kReplayPerSnapshotCost;
  if (!snapshot_progress_ || is_due || slow_to_seek ||
      now.record - snapshot_progress_->record >= kRecordsPerSnapshot) {
    take_snapshot();
  } else if (watched() && pending_writes_ == 0 &&
             std::exchange(stored_frame_, now.frame) != now.frame) {
    ++pending_writes_;
    surroundings_.store.write(
        surroundings_.loop, [id = facts_.id, now](Database& db) { note_progress(db, id, now); },
        [weak = weak_from_this()](const auto& /*noted_or_not*/) {
          if (const auto city = weak.lock()) --city->pending_writes_;
        });
  }
}

void LiveCity::take_snapshot() {
  if (std::exchange(snapshot_progress_, progress()) == progress_) return;
  const auto began = wire::Clock::now();
  Snapshot snapshot = snapshot_of(*simulation_, progress_);
  snapshot.unwatched = facts_.always_on && !watched();
  snapshot_cost_ = wire::Clock::now() - began;
  snapshot_pending_ = true;
  // If it fails the journal still has every command, and the next one will do.
  surroundings_.store.write(
      surroundings_.loop,
      [id = facts_.id, snapshot = std::move(snapshot)](Database& db) {
        add_snapshot(db, id, snapshot);
      },
      [weak = weak_from_this()](const auto& /*saved_or_not*/) {
        if (const auto city = weak.lock()) city->snapshot_pending_ = false;
      });
}

const Progress& LiveCity::progress() {
  progress_.frame = simulation_->frame();
  return progress_;
}

Record LiveCity::next_record(PlayerId player, std::uint64_t once, std::string entry) {
  ++progress_.record;
  return {progress(), player, once, std::move(entry)};
}

void LiveCity::journal(
    std::move_only_function<void(Database&)> write,
    std::move_only_function<void(const std::expected<void, std::string>&)> then) {
  ++pending_writes_;
  surroundings_.metrics.add(Level::PendingCommands, 1);
  surroundings_.store.write(
      surroundings_.loop, std::move(write),
      [weak = weak_from_this(), &surroundings = surroundings_,
       then = std::move(then)](const std::expected<void, std::string>& written) mutable {
        surroundings.metrics.add(Level::PendingCommands, -1);
        then(written);
        const auto city = weak.lock();
        if (!city) return;
        --city->pending_writes_;
        if (!written) surroundings.diverged(*city);
      });
}

// It matters only to frames that run, so a visit to a paused city writes nothing.
void LiveCity::update_attendance() {
  const bool attended = audience_ && audience_->has_builder();
  if (attended == simulation_->attended() || simulation_->paused()) return;
  simulation_->set_attended(attended);
  journal([id = facts_.id, record = next_record(kNoPlayer, 0, entry_for_attendance(attended))](
              Database& db) { append_record(db, id, record); },
          [](const auto& /*written*/) {});
}

bool LiveCity::crowded() const { return audience_ && audience_->viewers().size() >= kCrowd; }

void LiveCity::broadcast(bool in_full) {
  const bool with_overlays = overlays_stale_ && frames_since_overlays_ >= kFramesPerOverlays;
  if (!audience_ || (!view_stale_ && !with_overlays)) return;
  // A busy server spares itself the messages that would only count steps.
  const bool busy = surroundings_.metrics.value(Level::Viewers) >= kCrowd;
  audience_->broadcast(take_and_mark_notices(),
                       {.overlays = with_overlays, .steps = in_full || with_overlays || !busy});
  view_stale_ = false;
  frames_since_broadcast_ = 0;
  if (!with_overlays) return;
  overlays_stale_ = false;
  frames_since_overlays_ = 0;
}

}  // namespace borough::server
