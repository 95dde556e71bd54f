#pragma once

#include <optional>
#include <string>

struct x509_st;

namespace borough::wire {

// A new private key and a certificate signed with it, as PEM.
std::string make_tls_identity();
// Why certificates and a key, as PEM, cannot be served, if they cannot.
std::optional<std::string> fault_in_identity(const std::string& tls_identity);

// SHA-256 of the public key (its DER SubjectPublicKeyInfo), in hexadecimal.
std::string pin_of(const std::string& tls_identity);
std::string pin_of(const x509_st& certificate);

}  // namespace borough::wire
