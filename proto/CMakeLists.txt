borough_protobuf(borough_messages city.proto history.proto region.proto session.proto sharing.proto)
borough_library(borough_link link PRIVATELY Boost::url fmt::fmt OpenSSL::Crypto)
borough_library(borough_codec codec
  USES borough_formats borough_messages
  PRIVATELY Boost::headers fmt::fmt ZLIB::ZLIB zstd::libzstd_shared)
borough_library(borough_wire wire
  USES borough_link
  PRIVATELY Boost::headers fmt::fmt OpenSSL::SSL Threads::Threads)
borough_library(borough_usage usage USES Boost::headers PRIVATELY fmt::fmt)
