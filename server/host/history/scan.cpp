#include "server/host/history/scan.hpp"

#include <algorithm>

namespace borough::server {

void scan_journal(Store& store, const std::string& city, RecordQuery query,
                  const std::function<bool(const DatedRecord&)>& go_on_after) {
  constexpr std::int64_t kRecordsSearched = 4096;
  constexpr int kRecordsRead = 64;
  while (query.first <= query.last) {
    RecordQuery window = query;
    if (query.newest_first)
      window.first = std::max(query.first, query.last - kRecordsSearched);
    else
      window.last = std::min(query.last, query.first + kRecordsSearched);
    const auto page =
        fetch(store, [&](Database& db) { return read_records(db, city, window, kRecordsRead); });
    if (!std::ranges::all_of(page, std::cref(go_on_after))) return;
    const bool full = std::ssize(page) == kRecordsRead;
    if (query.newest_first)
      query.last = (full ? page.back().record.progress.record : window.first) - 1;
    else
      query.first = (full ? page.back().record.progress.record : window.last) + 1;
  }
}

}  // namespace borough::server
