#include "core/formats/city_file.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>
#include <zlib.h>

#include "core/formats/stored_city.hpp"

namespace borough {
namespace {

using formats::Unreadable;

constexpr std::string_view kGzipStart = "\x1F\x8B\x08";

struct ForeignKind {
  std::string_view signature, name;
  std::size_t offset = 0;
};

constexpr std::array<ForeignKind, 13> kForeignKinds{{
    {"SCDH", "a SimCity 2000 city", 8},
    {"SCDH", "a SimCity 2000 city", 136},
    {"DBPF", "a SimCity 4 city"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF\xE0", "a JPEG image"},
    {"GIF8", "a GIF image"},
    {"%PDF", "a PDF document"},
    {"PK\x03\x04", "a zip archive (unpack it first)"},
    {"\xFF\xFE{", "UTF-16 text (save it as UTF-8)"},
    {"\xFF\xFE<", "UTF-16 text (save it as UTF-8)"},
    {"SQLite format", "an SQLite database"},
    {"version https://git-lfs", "a Git LFS pointer (fetch the real file)"},
    {kGzipStart, "a gzip archive inside another"},
}};

[[noreturn]] void refuse_as_too_large(std::string_view when) {
  throw Unreadable(fmt::format("the file is larger than {} MiB{}, and no city file is",
                               kMaxCityFileBytes >> 20U, when));
}

std::string gunzipped(std::string_view bytes) {
  constexpr int kGzipWrapper = 16;
  constexpr std::size_t kBestDeflateRatio = 1032;
  std::string plain(std::min(bytes.size() * kBestDeflateRatio, kMaxCityFileBytes + 1), '\0');
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_out = static_cast<uInt>(plain.size());
  if (inflateInit2(&stream, MAX_WBITS + kGzipWrapper) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  plain.resize(stream.total_out);
  inflateEnd(&stream);
  if (plain.size() > kMaxCityFileBytes) refuse_as_too_large(" once unpacked");
  if (status != Z_STREAM_END)
    throw Unreadable(
        fmt::format("the file is compressed with gzip, as a MicropolisJ XML save is, but it is {}",
                    status == Z_BUF_ERROR ? "truncated" : "damaged"));
  return plain;
}

constexpr std::string_view kWhiteSpace = " \t\r\n";

bool is_text(std::string_view bytes) {
  return std::ranges::none_of(bytes, [](char byte) {
    return static_cast<unsigned char>(byte) < ' ' && !kWhiteSpace.contains(byte);
  });
}

formats::StoredCity read_text_form(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  if (text.empty()) throw Unreadable("the file is empty");
  if (text.starts_with('<')) return formats::read_xml_save(text);
  if (text.starts_with('{')) return formats::read_json_save(text);
  throw Unreadable("the file is text, not a city");
}

formats::StoredCity read_unpacked(std::string_view bytes) {
  for (const ForeignKind& kind : kForeignKinds) {
    if (bytes.size() > kind.offset && bytes.substr(kind.offset).starts_with(kind.signature))
      throw Unreadable(fmt::format("the file is {}, not a classic city", kind.name));
  }
  return is_text(bytes) ? read_text_form(bytes) : formats::read_binary_form(bytes);
}

}  // namespace

std::expected<ImportedCity, std::string> read_city_file(std::string_view bytes) {
  try {
    if (bytes.size() > kMaxCityFileBytes) refuse_as_too_large("");
    return formats::repaired(bytes.starts_with(kGzipStart) ? read_unpacked(gunzipped(bytes))
                                                           : read_unpacked(bytes));
  } catch (const Unreadable& unreadable) {
    return std::unexpected(unreadable.what());
  }
}

}  // namespace borough
