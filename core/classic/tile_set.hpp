#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/world/coordinates.hpp"

namespace borough::classic {

// A bit for each tile, in scan order. Every column starts a new word.
class TileSet {
 public:
  using Word = std::uint64_t;
  static constexpr int kWordBits = 64;

  TileSet() = default;
  explicit TileSet(Size size)
      : words_per_column_((size.height + kWordBits - 1) / kWordBits),
        words_(static_cast<std::size_t>(size.width) * words_per_column_) {}
  bool operator==(const TileSet&) const = default;

  bool contains(TilePos pos) const { return (words_[word_of(pos)] & mask_of(pos)) != 0; }
  void set(TilePos pos, bool member) {
    Word& word = words_[word_of(pos)];
    word = member ? word | mask_of(pos) : word & ~mask_of(pos);
  }

  // From a column's first member up to but excluding the row after its last.
  std::pair<int, int> rows_spanned(int x) const {
    int first = kMaxMapSide;
    int end = 0;
    int top = 0;
    for (const Word word : column(x)) {
      if (word != 0) {
        first = std::min(first, top + std::countr_zero(word));
        end = top + static_cast<int>(std::bit_width(word));
      }
      top += kWordBits;
    }
    return {std::min(first, end), end};
  }
  // Takes the rows whose byte is this value.
  void assign_column(int x, std::span<const std::uint8_t> rows, std::uint8_t member) {
    for (std::size_t first = 0; first < rows.size(); first += kWordBits) {
      Word word = 0;
      for (std::size_t bit = 0; bit < std::min<std::size_t>(kWordBits, rows.size() - first); ++bit)
        word |= Word{rows[first + bit] == member} << bit;
      words_[word_of({x, static_cast<int>(first)})] = word;
    }
  }

  std::span<Word> words() { return words_; }
  std::span<const Word> words() const { return words_; }
  std::span<const Word> column(int x) const {
    return words().subspan(word_of({x, 0}), words_per_column_);
  }

  // The visitor may add or remove the tile that it is given.
  void for_each(auto&& visit) const {
    for_each_in([this](std::size_t index) { return words_[index]; }, visit);
  }
  void for_each_difference(const TileSet& other, auto&& visit) const {
    assert(words_.size() == other.words_.size());
    for_each_in([&](std::size_t index) { return words_[index] ^ other.words_[index]; }, visit);
  }

 private:
  std::size_t word_of(TilePos pos) const {
    return static_cast<std::size_t>(pos.x) * words_per_column_ +
           static_cast<unsigned>(pos.y) / kWordBits;
  }
  static Word mask_of(TilePos pos) { return Word{1} << (static_cast<unsigned>(pos.y) % kWordBits); }

  void for_each_in(auto&& word_at, auto&& visit) const {
    std::size_t index = 0;
    for (int x = 0; index < words_.size(); ++x) {
      for (int part = 0; part < words_per_column_; ++part, ++index) {
        for (Word rest = word_at(index); rest != 0; rest &= rest - 1)
          visit(TilePos{x, part * kWordBits + std::countr_zero(rest)});
      }
    }
  }

  int words_per_column_ = 0;
  std::vector<Word> words_;
};

}  // namespace borough::classic
