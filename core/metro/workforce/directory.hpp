#pragma once

#include <utility>
#include <vector>

#include "core/world/grid.hpp"

namespace borough::metro {

// Buildings in the order in which they came, each found by its `centre` in constant time.
template <typename Entry>
class Directory {
 public:
  explicit Directory(Size size) : indices_(size) {}

  // -1 if there is none, or the tile is off the map.
  int index_of(TilePos centre) const {
    if (!indices_.size().contains(centre)) return -1;
    const int index = indices_[{centre.x, centre.y}];
    return index < size() && entries_[index].centre == centre ? index : -1;
  }
  const Entry* find(TilePos centre) const {
    const int index = index_of(centre);
    return index < 0 ? nullptr : &entries_[index];
  }
  Entry* find(TilePos centre) { return const_cast<Entry*>(std::as_const(*this).find(centre)); }

  Entry& find_or_add(TilePos centre) {
    if (Entry* found = find(centre)) return *found;
    indices_[{centre.x, centre.y}] = size();
    entries_.emplace_back().centre = centre;
    return entries_.back();
  }
  void erase_if(auto&& is_gone) {
    if (std::erase_if(entries_, is_gone) == 0) return;
    for (int index = 0; index < size(); ++index)
      indices_[{entries_[index].centre.x, entries_[index].centre.y}] = index;
  }
  // False if one is off the map or comes twice.
  bool restore(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries)
      if (indices_.size().contains(entry.centre)) find_or_add(entry.centre) = entry;
    return entries_.size() == entries.size();
  }

  int size() const { return static_cast<int>(entries_.size()); }
  Entry& operator[](int index) { return entries_[index]; }
  const Entry& operator[](int index) const { return entries_[index]; }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  Grid<int> indices_;  // Stale where a building has gone.
};

}  // namespace borough::metro
