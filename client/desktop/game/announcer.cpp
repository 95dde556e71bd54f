#include "client/desktop/game/announcer.hpp"

#include <chrono>

namespace borough::desktop {
namespace {

// By the clock on the wall, since at the fastest speed the advisor goes round in seconds.
constexpr std::chrono::minutes kPeaceAfterAdvice{2};

}  // namespace

void Announcer::start_from(const std::vector<Notice>& recent) {
  news_.clear();
  latest_event_.reset();
  for (const Notice& notice : recent) recall(notice);
}

void Announcer::recall(const Notice& notice) {
  news_.add(notice);
  if (notice.where) latest_event_ = notice.where;
}

void Announcer::announce(const Notice& notice) {
  recall(notice);
  if (notice.where) pilot_.attend(*notice.where, notice.kind == NoticeKind::Disaster);
  if (would_nag(notice) || !toast_.announce(notice)) return;
  if (is_advice(notice)) quiet_until_[notice.text].setRemainingTime(kPeaceAfterAdvice);

  if (notice.kind == NoticeKind::Disaster) preferences_.play(Sound::Alarm);
  if (notice.kind == NoticeKind::Milestone) preferences_.play(Sound::Milestone);
  if (notice.kind == NoticeKind::Warning && next_chime_.hasExpired()) {
    next_chime_.setRemainingTime(kPeaceAfterAdvice);
    preferences_.play(Sound::Warning);
  }
}

bool Announcer::would_nag(const Notice& notice) {
  std::erase_if(quiet_until_, [](const auto& entry) { return entry.second.hasExpired(); });
  return quiet_until_.contains(notice.text);
}

void Announcer::go_to_latest_event() {
  if (latest_event_) pilot_.glide_to(*latest_event_);
}

}  // namespace borough::desktop
