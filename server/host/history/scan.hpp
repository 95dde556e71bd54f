#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>

#include "server/store/chronicle.hpp"
#include "server/store/store.hpp"

// Reading for the history's workers, which may wait for the disk. Failures are thrown.
namespace borough::server {

template <typename Work>
auto fetch(Store& store, const Work& work) {
  std::optional<std::invoke_result_t<Work, Database&>> result;
  store.wait([&](Database& db) { result.emplace(work(db)); });
  return std::move(*result);
}

// Visits records until told to stop. It takes a few at a time, so that no commit waits long.
void scan_journal(Store& store, const std::string& city, RecordQuery query,
                  const std::function<bool(const DatedRecord&)>& go_on_after);

}  // namespace borough::server
