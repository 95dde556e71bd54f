#include "server/host/customs.hpp"

#include <algorithm>
#include <utility>

#include "server/access/limits.hpp"
#include "server/store/journal.pb.h"

namespace borough::server {
namespace {

using Passage = pb::BorderExchange::Passage;

void let_in(Borders& borders, Side side, const Passage& passage) {
  if (passage.has_new_term()) borders.reset(side, passage.new_term());
  for (const std::string& batch : passage.received()) borders.receive(side, batch);
}

// The city is not where the store saw it last, as after a rollback, or its neighbour stands still.
bool is_broken(const StoredLink& link, const BorderCount& count, std::int64_t frame) {
  return count != link.ours.count ||
         frame - link.unread_since.value_or(frame) > limits::kFramesOfSilenceAtBorder;
}

BorderUpdate pass(Borders& borders, const StoredLink& link, std::int64_t frame, Passage& passage) {
  BorderUpdate update{link.side, link.ours.stamp, link.ours};
  const bool taken_up = link.ours.count.term == link.term();
  if (taken_up && is_broken(link, borders.count(link.side), frame))
    update.end.stamp = fresh_stamp();
  const std::int64_t term = update.end.stamp + link.theirs.stamp;
  if (term != link.ours.count.term)
    passage.set_new_term(term);
  else
    passage.mutable_received()->Assign(link.arrived.begin(), link.arrived.end());
  let_in(borders, link.side, passage);

  // Nothing piles up for a neighbour that has not run since the term began.
  if (link.theirs.count.term == term) {
    update.batch = borders.send(link.side);
    update.spent_batches = link.theirs.count.received;
    passage.set_sent(!update.batch.empty());
  }
  update.end.count = borders.count(link.side);
  update.flow = borders.flow(link.side);
  return update;
}

}  // namespace

std::optional<Clearance> clear_customs(Simulation& city, std::span<const StoredLink> links) {
  Borders& borders = *city.borders();
  Clearance clearance;
  pb::JournalEntry entry;
  for (const Side side : kSides) {
    Passage passage;
    if (const auto link = std::ranges::find(links, side, &StoredLink::side); link != links.end()) {
      BorderUpdate update = pass(borders, *link, city.frame(), passage);
      if (passage.ByteSizeLong() > 0) clearance.updates.push_back(std::move(update));
    } else if (borders.count(side).term != 0) {
      passage.set_new_term(0);
      let_in(borders, side, passage);
    }
    if (passage.ByteSizeLong() == 0) continue;
    passage.set_side(std::to_underlying(side));
    *entry.mutable_exchange()->add_passages() = std::move(passage);
  }
  if (!entry.has_exchange()) return std::nullopt;
  clearance.entry = entry.SerializeAsString();
  return clearance;
}

void replay_exchange(Simulation& city, const pb::BorderExchange& exchange) {
  Borders* borders = city.borders();
  if (borders == nullptr) return;
  for (const Passage& passage : exchange.passages()) {
    const Side side = kSides[passage.side() % kSides.size()];
    let_in(*borders, side, passage);
    if (passage.sent()) borders->send(side);
  }
}

}  // namespace borough::server
