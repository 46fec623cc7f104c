#include "base/sha1.hpp"

#include <bit>

namespace kvlab {
namespace {

constexpr size_t kBlockBytes = 64;
using Digest = std::array<uint32_t, 5>;

// FIPS 180-4, section 6.1.
void absorb(Digest& digest, Bytes block) {
  std::array<uint32_t, 80> schedule{};
  for (size_t index = 0; index < kBlockBytes; ++index) {
    schedule[index / 4] = schedule[index / 4] << 8 | static_cast<uint8_t>(block[index]);
  }
  auto [a, b, c, d, e] = digest;
  for (size_t t = 0; t < schedule.size(); ++t) {
    if (t >= 16)
      schedule[t] = std::rotl(schedule[t - 3] ^ schedule[t - 8] ^ schedule[t - 14] ^ schedule[t - 16], 1);
    const uint32_t mixed = t < 20   ? ((b & c) | (~b & d)) + 0x5A827999
                           : t < 40 ? (b ^ c ^ d) + 0x6ED9EBA1
                           : t < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC
                                    : (b ^ c ^ d) + 0xCA62C1D6;
    const uint32_t next = std::rotl(a, 5) + mixed + e + schedule[t];
    e = d;
    d = c;
    c = std::rotl(b, 30);
    b = a;
    a = next;
  }
  digest = {digest[0] + a, digest[1] + b, digest[2] + c, digest[3] + d, digest[4] + e};
}

}  // namespace

Sha1 sha1(Bytes bytes) {
  constexpr size_t kLengthBytes = 8;
  const uint64_t bits = uint64_t{bytes.size()} * 8;
  Digest digest{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
  for (; bytes.size() >= kBlockBytes; bytes.remove_prefix(kBlockBytes)) absorb(digest, bytes);

  std::array<char, 2 * kBlockBytes> tail{};
  *std::ranges::copy(bytes, tail.begin()).out = '\x80';
  const size_t end = bytes.size() + kLengthBytes < kBlockBytes ? kBlockBytes : tail.size();
  for (size_t index = 0; index < kLengthBytes; ++index)
    tail[end - 1 - index] = static_cast<char>(bits >> (8 * index));
  for (size_t start = 0; start < end; start += kBlockBytes) absorb(digest, Bytes(tail).substr(start));

  Sha1 raw;
  for (size_t index = 0; index < raw.size(); ++index)
    raw[index] = static_cast<char>(digest[index / 4] >> (24 - 8 * (index % 4)));
  return raw;
}

}  // namespace kvlab
