#include "proto/wire/tls.hpp"

#include <memory>
#include <stdexcept>

#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include "proto/link/secrets.hpp"

namespace borough::wire {
namespace {

void require_openssl(bool succeeded) {
  if (!succeeded) throw std::runtime_error("the TLS key cannot be made or read");
}

template <typename Object, typename Free>
std::unique_ptr<Object, Free> owned(Object* object, Free free) {
  require_openssl(object != nullptr);
  return {object, free};
}

auto reader_of(const std::string& pem) {
  return owned(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
}

}  // namespace

std::string make_tls_identity() {
  const auto key = owned(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  const auto certificate = owned(X509_new(), X509_free);
  const auto pem = owned(BIO_new(BIO_s_mem()), BIO_free);
  X509* made = certificate.get();
  X509_NAME* name = X509_get_subject_name(made);
  // Clients check the key alone, so the certificate names no host and has no end.
  require_openssl(
      X509_set_version(made, X509_VERSION_3) == 1 &&
      ASN1_INTEGER_set_uint64(X509_get_serialNumber(made), random_number()) == 1 &&
      X509_gmtime_adj(X509_getm_notBefore(made), 0) != nullptr &&
      ASN1_TIME_set_string(X509_getm_notAfter(made), "99991231235959Z") == 1 &&
      X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                 reinterpret_cast<const unsigned char*>("Borough"), -1, -1,
                                 0) == 1 &&
      X509_set_issuer_name(made, name) == 1 && X509_set_pubkey(made, key.get()) == 1 &&
      X509_sign(made, key.get(), EVP_sha256()) > 0 && PEM_write_bio_X509(pem.get(), made) == 1 &&
      PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1);
  std::string text(BIO_ctrl_pending(pem.get()), '\0');
  require_openssl(BIO_read(pem.get(), text.data(), static_cast<int>(text.size())) > 0);
  return text;
}

std::optional<std::string> fault_in_identity(const std::string& tls_identity) {
  const auto ask_nobody = [](char*, int, int, void*) { return -1; };
  const std::unique_ptr<X509, decltype(&X509_free)> certificate(
      PEM_read_bio_X509(reader_of(tls_identity).get(), nullptr, ask_nobody, nullptr), X509_free);
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      PEM_read_bio_PrivateKey(reader_of(tls_identity).get(), nullptr, ask_nobody, nullptr),
      EVP_PKEY_free);
  if (!certificate) return "there is no certificate in PEM";
  if (!key) return "there is no private key in PEM, or it has a passphrase";
  if (X509_check_private_key(certificate.get(), key.get()) != 1)
    return "the key does not belong to the first certificate";
  return std::nullopt;
}

std::string pin_of(const std::string& tls_identity) {
  const auto pem = reader_of(tls_identity);
  return pin_of(*owned(PEM_read_bio_X509(pem.get(), nullptr, nullptr, nullptr), X509_free));
}

std::string pin_of(const X509& certificate) {
  const X509_PUBKEY* key = X509_get_X509_PUBKEY(&certificate);
  const int size = i2d_X509_PUBKEY(key, nullptr);
  if (size <= 0) return {};
  std::string der(size, '\0');
  auto* end = reinterpret_cast<unsigned char*>(der.data());
  i2d_X509_PUBKEY(key, &end);
  return to_hex(sha256(der));
}

}  // namespace borough::wire
