#include "persistence/rdb/crc64.hpp"

#include <array>

#include "encodings/little_endian.hpp"
#include "persistence/rdb/format.hpp"

namespace kvlab::rdb {

uint64_t crc64(Bytes bytes) {
  constexpr uint64_t kPolynomial = 0x95AC9329AC4BC9B5;
  // Built at each call, as it would add 2 KB that no compressor can shrink to the module. A CRC is linear,
  // so only the entries of single bits take a division.
  std::array<uint64_t, 256> table{};
  uint64_t ofBit = kPolynomial;
  for (size_t bit = 128; bit > 0; bit /= 2) {
    for (size_t higher = 0; higher < table.size(); higher += 2 * bit)
      table[higher + bit] = table[higher] ^ ofBit;
    ofBit = ofBit >> 1 ^ (ofBit % 2 == 1 ? kPolynomial : 0);
  }
  uint64_t crc = 0;
  for (const char byte : bytes) crc = crc >> 8 ^ table[(crc ^ static_cast<uint8_t>(byte)) & 0xFF];
  return crc;
}

bool hasRightChecksum(Bytes sealed) {
  const size_t end = sealed.size() - kChecksumBytes;
  const uint64_t stored = readLittleEndian(&sealed[end], kChecksumBytes);
  return stored == 0 || stored == crc64(sealed.substr(0, end));
}

}  // namespace kvlab::rdb
