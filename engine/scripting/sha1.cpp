#include "scripting/sha1.hpp"

#include <array>
#include <bit>

namespace kvlab::lua {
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

void appendBigEndian(std::string& out, uint64_t value, int bytes) {
  while (bytes-- > 0) out += static_cast<char>(value >> (8 * bytes));
}

}  // namespace

std::string sha1Hex(Bytes bytes) {
  Digest digest{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
  const size_t whole = bytes.size() / kBlockBytes * kBlockBytes;
  std::string tail = concat({bytes.substr(whole), "\x80"});
  tail.append((2 * kBlockBytes - 8 - tail.size()) % kBlockBytes, '\0');
  appendBigEndian(tail, uint64_t{bytes.size()} * 8, 8);
  for (Bytes blocks : {bytes.substr(0, whole), Bytes(tail)}) {
    for (; !blocks.empty(); blocks.remove_prefix(kBlockBytes)) absorb(digest, blocks);
  }
  std::string raw;
  for (const uint32_t word : digest) appendBigEndian(raw, word, 4);
  return toHex(raw);
}

}  // namespace kvlab::lua
