// SHA-256 (FIPS 180-4) and HMAC (RFC 2104), for proving a token. Core may not link a library for them.
#pragma once

#include <string>
#include <string_view>

namespace statescope::detail {

// Each gives 32 bytes.
std::string Sha256(std::string_view bytes);
std::string HmacSha256(std::string_view key, std::string_view message);

// Compares in constant time, so that the time taken does not reveal where the first difference is.
bool IsSameSecret(std::string_view a, std::string_view b);

}  // namespace statescope::detail
