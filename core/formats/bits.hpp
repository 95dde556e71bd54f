#pragma once

#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

// Bit strings, high bit first. Numbers are Exp-Golomb codes, so that small ones are short.
namespace borough {

// Thrown by every decoder, whatever the bytes. What it was changing is then of no use.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Every number is below 2 to this power.
inline constexpr int kNumberBits = 30;

class BitWriter {
 public:
  // At most 32 at a time.
  void bits(std::uint64_t value, int count) {
    pending_ = (pending_ << count) | value;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8)
      bytes_.push_back(static_cast<char>(pending_ >> (pending_count_ - 8)));
  }
  void flag(bool set) { bits(set ? 1 : 0, 1); }
  void number(int value) {
    const auto code = static_cast<std::uint32_t>(value) + 1;
    const int width = 32 - std::countl_zero(code);
    bits(0, width - 1);
    bits(code, width);
  }
  void signed_number(int value) { number(value < 0 ? -2 * value - 1 : 2 * value); }

  void align() { bits(0, (8 - pending_count_) % 8); }

  std::string finish() {
    align();
    return std::move(bytes_);
  }

 private:
  std::string bytes_;
  std::uint64_t pending_ = 0;
  int pending_count_ = 0;
};

class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  bool flag() {
    if (position_ == bytes_.size() * 8) throw Malformed("a bit string ends too soon");
    const auto byte = static_cast<std::uint8_t>(bytes_[position_ / 8]);
    return ((byte << (position_++ % 8)) & 0x80) != 0;
  }
  int bits(int count) {
    int value = 0;
    while (count-- > 0) value = value * 2 + (flag() ? 1 : 0);
    return value;
  }
  int number() {
    int zeros = 0;
    while (!flag())
      if (++zeros == kNumberBits) throw Malformed("a number in a bit string is too large");
    return (1 << zeros) + bits(zeros) - 1;
  }
  int signed_number() {
    const int code = number();
    return code % 2 == 0 ? code / 2 : -(code / 2) - 1;
  }
  // The index that follows `last` after a number of skipped ones, which must be below `end`.
  int index_after(int last, int end) {
    const int index = last + 1 + number();
    if (index >= end) throw Malformed("a change lies off the map");
    return index;
  }

  void align() { position_ = (position_ + 7) / 8 * 8; }
  // From the next whole byte.
  std::string_view rest() const { return bytes_.substr((position_ + 7) / 8); }

 private:
  std::string_view bytes_;
  std::size_t position_ = 0;
};

}  // namespace borough
