#include "encodings/bits.hpp"

#include <bit>
#include <cstring>
#include <functional>
#include <ranges>

namespace kvlab::bits {
namespace {

constexpr size_t kWordBytes = sizeof(uint64_t);

// In big-endian order, the string's first bit is the word's highest.
constexpr uint64_t toBigEndian(uint64_t word) {
  return std::endian::native == std::endian::little ? std::byteswap(word) : word;
}

// Eight bytes in the machine's order, with zeros for those past the end.
uint64_t wordAt(Bytes bytes, size_t start) {
  uint64_t word = 0;
  if (start + kWordBytes <= bytes.size()) {
    std::memcpy(&word, &bytes[start], kWordBytes);
  } else if (start < bytes.size()) {
    std::memcpy(&word, &bytes[start], bytes.size() - start);
  }
  return word;
}

// Which bits of the word that starts at bit `start` are in the range.
uint64_t maskOfWord(Range range, uint64_t start) {
  uint64_t mask = ~uint64_t{0};
  if (range.first > start) mask >>= range.first - start;
  if (range.last - start < 63) mask &= ~uint64_t{0} << (63 - (range.last - start));
  return mask;
}

uint64_t bitsAt(Bytes bytes, uint64_t start) {
  return toBigEndian(wordAt(bytes, static_cast<size_t>(start / 8)));
}

// A word of bytes that are known to be there.
uint64_t wholeWordAt(Bytes bytes, uint64_t start) {
  uint64_t word = 0;
  std::memcpy(&word, &bytes[static_cast<size_t>(start / 8)], kWordBytes);
  return word;
}

// Long runs are read in blocks, whose loops have no branch, and which the compiler turns into SIMD.
constexpr uint64_t kBlockBits = 1024;

unsigned onesInBlock(Bytes bytes, uint64_t start) {
  unsigned ones = 0;
  for (uint64_t bit = 0; bit < kBlockBits; bit += 64) ones += std::popcount(wholeWordAt(bytes, start + bit));
  return ones;
}

bool blockIsAll(Bytes bytes, uint64_t start, uint64_t filler) {
  uint64_t differences = 0;
  for (uint64_t bit = 0; bit < kBlockBits; bit += 64) differences |= wholeWordAt(bytes, start + bit) ^ filler;
  return differences == 0;
}

bool hasBlockAt(Bytes bytes, Range range, uint64_t start) {
  return start >= range.first && start + kBlockBits <= std::min(range.last, uint64_t{bytes.size()} * 8);
}

// Replaces each byte of `result` by `merge` of it and the source's, which is 0 past the source's end.
template <typename Merge>
void fold(std::span<char> result, Bytes source, Merge merge) {
  const size_t shared = std::min(result.size(), source.size());
  for (size_t index = 0; index < shared; ++index)
    result[index] = static_cast<char>(merge(result[index], source[index]));
  for (char& byte : result.subspan(shared)) byte = static_cast<char>(merge(byte, 0));
}

template <typename Merge>
void foldAll(std::span<char> result, std::span<const Bytes> sources, Merge merge) {
  fold(result, sources.empty() ? Bytes() : sources[0], [](int /*held*/, int given) { return given; });
  for (const Bytes source : sources | std::views::drop(1)) fold(result, source, merge);
}

void keepBitsOfOneSource(std::span<char> result, std::span<const Bytes> sources) {
  std::string inSeveral(result.size(), '\0');
  std::ranges::fill(result, '\0');
  for (const Bytes source : sources) {
    for (size_t index = 0; index < source.size(); ++index) {
      inSeveral[index] = static_cast<char>(inSeveral[index] | (result[index] & source[index]));
      result[index] = static_cast<char>((result[index] | source[index]) & ~inSeveral[index]);
    }
  }
}

}  // namespace

uint64_t read(Bytes bytes, uint64_t offset, unsigned width) {
  uint64_t value = 0;
  for (uint64_t bit = offset; bit < offset + width; ++bit) {
    const auto byte = bit / 8 < bytes.size() ? static_cast<uint8_t>(bytes[static_cast<size_t>(bit / 8)]) : 0U;
    value = value << 1 | (byte >> (7 - bit % 8) & 1);
  }
  return value;
}

void write(std::span<char> bytes, uint64_t offset, unsigned width, uint64_t value) {
  for (uint64_t bit = offset + width; bit-- > offset; value >>= 1) {
    char& byte = bytes[static_cast<size_t>(bit / 8)];
    const int mask = 0x80 >> bit % 8;
    byte = static_cast<char>((value & 1) != 0 ? byte | mask : byte & ~mask);
  }
}

uint64_t countOnes(Bytes bytes, Range range, WorkMeter& work) {
  uint64_t ones = 0;
  for (uint64_t start = range.first / 8 * 8; start <= range.last; start += 64) {
    for (; hasBlockAt(bytes, range, start); start += kBlockBits) ones += onesInBlock(bytes, start);
    ones += std::popcount(bitsAt(bytes, start) & maskOfWord(range, start));
  }
  work.scan(range.last / 8 - range.first / 8 + 1);
  return ones;
}

std::optional<uint64_t> find(Bytes bytes, Range range, bool bit, WorkMeter& work) {
  const uint64_t filler = bit ? 0 : ~uint64_t{0};
  std::optional<uint64_t> found;
  for (uint64_t start = range.first / 8 * 8; start <= range.last && !found; start += 64) {
    while (hasBlockAt(bytes, range, start) && blockIsAll(bytes, start, filler)) start += kBlockBits;
    const uint64_t matches = (bitsAt(bytes, start) ^ filler) & maskOfWord(range, start);
    if (matches != 0) found = start + std::countl_zero(matches);
  }
  work.scan(found.value_or(range.last) / 8 - range.first / 8 + 1);
  return found;
}

void combine(Operator op, std::span<const Bytes> sources, std::span<char> result, WorkMeter& work) {
  const auto mergeFirstWithOthers = [&](auto merge) {
    foldAll(result, sources.subspan(1), std::bit_or{});
    fold(result, sources[0], merge);
  };
  switch (op) {
    case Operator::And:
      foldAll(result, sources, std::bit_and{});
      break;
    case Operator::Or:
      foldAll(result, sources, std::bit_or{});
      break;
    case Operator::Xor:
      foldAll(result, sources, std::bit_xor{});
      break;
    case Operator::Not:
      fold(result, sources[0], [](int /*held*/, int given) { return ~given; });
      break;
    case Operator::Diff:
      mergeFirstWithOthers([](int others, int first) { return first & ~others; });
      break;
    case Operator::Diff1:
      mergeFirstWithOthers([](int others, int first) { return ~first & others; });
      break;
    case Operator::AndOr:
      mergeFirstWithOthers(std::bit_and{});
      break;
    case Operator::One:
      keepBitsOfOneSource(result, sources);
      break;
  }
  work.scan(uint64_t{result.size()} * sources.size());
}

}  // namespace kvlab::bits
