#include "proto/codec/compression.hpp"

#include <memory>
#include <new>

#include <fmt/format.h>
#include <zstd.h>

#include "proto/codec/protocol.hpp"

namespace borough::codec {

std::string compress(std::string_view bytes) {
  // Higher levels gain 1% on a city's map, in several times the time.
  constexpr int kLevel = 6;
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  frame.shrink_to_fit();
  return frame;
}

std::string decompress(std::string_view frame, std::size_t max_bytes) {
  // "Unknown" and "error" are the two largest numbers.
  const auto stated = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (stated > max_bytes)
    throw Malformed(fmt::format("not a zstd frame of at most {} bytes", max_bytes));
  std::string bytes(stated, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  if (ZSTD_isError(size) != 0)
    throw Malformed(fmt::format("damaged compressed data ({})", ZSTD_getErrorName(size)));
  return bytes;
}

}  // namespace borough::codec
