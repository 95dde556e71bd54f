#include "core/formats/sealing.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <new>

#include <zlib.h>

#include "core/formats/bits.hpp"

namespace borough::formats {
namespace {

constexpr std::size_t kChecksumBytes = 4;

z_stream stream_from(std::string_view bytes) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  return stream;
}

void aim_at_rest_of(z_stream& stream, std::string& out) {
  stream.next_out = reinterpret_cast<Bytef*>(out.data() + stream.total_out);
  stream.avail_out = static_cast<uInt>(out.size() - stream.total_out);
}

std::string checksum_of(std::string_view bytes) {
  BitWriter out;
  out.bits(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), 32);
  return out.finish();
}

}  // namespace

std::string deflated(std::string_view bytes) {
  constexpr int kMemoryLevel = 8;
  z_stream stream = stream_from(bytes);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, kMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
  std::string out(deflateBound(&stream, bytes.size()), '\0');
  aim_at_rest_of(stream, out);
  deflate(&stream, Z_FINISH);
  out.resize(stream.total_out);
  return out;
}

std::string inflated(std::string_view packed, std::size_t max_bytes) {
  z_stream stream = stream_from(packed);
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
  std::string out;
  int status = Z_OK;
  while (status == Z_OK && stream.total_out <= max_bytes) {
    out.resize(std::min<std::size_t>(2 * stream.total_out + 4096, max_bytes + 1));
    aim_at_rest_of(stream, out);
    status = inflate(&stream, Z_NO_FLUSH);
  }
  if (stream.total_out > max_bytes) throw Malformed("it unpacks to more than any city does");
  if (status != Z_STREAM_END) throw Malformed("its compressed data cannot be read");
  out.resize(stream.total_out);
  return out;
}

std::string sealed(int version, std::string_view content) {
  const std::size_t length = kSealHeadBytes + content.size() + kChecksumBytes;
  assert(length <= kMaxSealedBytes);
  BitWriter head;
  head.bits(version, 8);
  head.bits(length, 24);
  std::string bytes = head.finish().append(content);
  return bytes.append(checksum_of(bytes));
}

std::size_t sealed_length(std::string_view bytes) { return BitReader(bytes.substr(1)).bits(24); }

std::expected<std::string_view, std::string> unsealed(std::string_view bytes, int version) {
  if (bytes.size() < kSealHeadBytes + kChecksumBytes || bytes.size() < sealed_length(bytes))
    return std::unexpected("is cut short");
  const std::string_view checked = bytes.substr(0, bytes.size() - kChecksumBytes);
  if (bytes.size() != sealed_length(bytes) || !bytes.ends_with(checksum_of(checked)))
    return std::unexpected("has been altered: its checksum does not match");
  if (BitReader(bytes).bits(8) != version)
    return std::unexpected("was made by a newer version of Borough");
  return checked.substr(kSealHeadBytes);
}

}  // namespace borough::formats
