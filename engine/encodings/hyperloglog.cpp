#include "encodings/hyperloglog.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "encodings/hyperloglog_sparse.hpp"
#include "encodings/invariant.hpp"
#include "encodings/little_endian.hpp"

namespace kvlab::hyperloglog {
namespace {

constexpr size_t kFormAt = 4;
constexpr char kDenseForm = 0;
constexpr char kSparseForm = 1;
constexpr size_t kCountAt = 8;
constexpr size_t kCountBytes = 8;
constexpr uint64_t kStale = uint64_t{1} << 63;
constexpr uint64_t kRegisterMask = (1U << kRegisterBits) - 1;
// The bits of a hash that are left after the index.
constexpr size_t kRankBits = 64 - kIndexBits;

// Austin Appleby's MurmurHash64A, with the seed that Redis gives it.
uint64_t murmurHash(Bytes bytes) {
  constexpr uint64_t kSeed = 0xADC83B19;
  constexpr uint64_t kMultiplier = 0xC6A4A7935BD1E995;
  const auto fold = [](uint64_t value) { return value ^ (value >> 47); };
  uint64_t hash = kSeed ^ (bytes.size() * kMultiplier);
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const uint64_t mixed = fold(readLittleEndian(&bytes[0], 8) * kMultiplier) * kMultiplier;
    hash = (hash ^ mixed) * kMultiplier;
  }
  if (!bytes.empty()) hash = (hash ^ readLittleEndian(&bytes[0], bytes.size())) * kMultiplier;
  return fold(fold(hash) * kMultiplier);
}

// Dense registers are read in groups of four ("quads"), which fill exactly three bytes.
constexpr size_t kQuadBytes = 3;
constexpr size_t quadAt(size_t index) { return kHeaderBytes + index / 4 * kQuadBytes; }
constexpr size_t shiftInQuad(size_t index) { return index % 4 * kRegisterBits; }

// Whole sketches go sixteen registers at a time, by SIMD: twelve packed bytes, or a byte for each register.
// In between, each quad has a lane of 32 bits.
using Vector = uint8_t __attribute__((vector_size(16)));
using Lanes = uint32_t __attribute__((vector_size(16)));

Vector vectorAt(const void* place) {
  Vector vector;
  std::memcpy(&vector, place, sizeof(vector));
  return vector;
}

// It loads the four bytes before the twelve too, which for the first are the header's.
Vector unpack(const char* packed) {
  const Vector bytes = vectorAt(packed - 4);
  const auto quads = std::bit_cast<Lanes>(
      __builtin_shufflevector(bytes, bytes, 4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12, 0, 13, 14, 15, 0));
  return std::bit_cast<Vector>((quads & 0x3F) | (quads << 2 & 0x3F00) | (quads << 4 & 0x3F'0000) |
                               (quads << 6 & 0x3F00'0000));
}

void pack(Vector ranks, char* packed) {
  const auto lanes = std::bit_cast<Lanes>(ranks);
  const auto quads = std::bit_cast<Vector>((lanes & 0x3F) | (lanes & 0x3F00) >> 2 | (lanes & 0x3F'0000) >> 4 |
                                           (lanes & 0x3F00'0000) >> 6);
  const Vector bytes =
      __builtin_shufflevector(quads, quads, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
  std::memcpy(packed, &bytes, 4 * kQuadBytes);
}

// Neighbours mostly have the same rank. Counted in one table, each would wait for the one before it.
std::array<uint32_t, kRegisterMask + 1> histogramOf(const Registers& registers) {
  constexpr size_t kTables = 8;
  std::array<std::array<uint32_t, kRegisterMask + 1>, kTables> tables{};
  for (size_t first = 0; first < kRegisterCount; first += kTables) {
    for (size_t table = 0; table < kTables; ++table) ++tables[table][registers[first + table]];
  }
  for (const auto& table : std::span(tables).subspan(1))
    std::ranges::transform(tables[0], table, tables[0].begin(), std::plus{});
  return tables[0];
}

// The series σ and τ of Otmar Ertl's "New cardinality estimation algorithms for HyperLogLog sketches", which
// correct for registers that are still empty and that are full. Each is summed until it stops changing.
double sigma(double share) {
  if (share == 1) return std::numeric_limits<double>::infinity();
  double sum = share;
  double previous = -1;
  double weight = 1;
  while (sum != previous) {
    previous = sum;
    share *= share;
    sum += share * weight;
    weight *= 2;
  }
  return sum;
}

double tau(double share) {
  if (share == 0 || share == 1) return 0;
  double sum = 1 - share;
  double previous = -1;
  double weight = 1;
  while (sum != previous) {
    previous = sum;
    share = std::sqrt(share);
    weight /= 2;
    sum -= (1 - share) * (1 - share) * weight;
  }
  return sum / 3;
}

}  // namespace

Observation observe(Bytes element) {
  const uint64_t hash = murmurHash(element);
  // A sentinel bit above the 50 rank bits ends the count if they are all zero.
  const int zeros = std::countr_zero(hash >> kIndexBits | uint64_t{1} << kRankBits);
  return {static_cast<size_t>(hash % kRegisterCount), static_cast<uint8_t>(zeros + 1)};
}

bool hasValidHeader(Bytes sketch) {
  if (sketch.size() < kHeaderBytes || !sketch.starts_with("HYLL")) return false;
  return isDense(sketch) ? sketch.size() == kDenseBytes : sketch[kFormAt] == kSparseForm;
}

bool isDense(Bytes sketch) { return sketch[kFormAt] == kDenseForm; }

std::optional<uint64_t> cachedCount(Bytes sketch) {
  const uint64_t count = readLittleEndian(&sketch[kCountAt], kCountBytes);
  return count < kStale ? std::optional(count) : std::nullopt;
}

void cacheCount(std::span<char> sketch, uint64_t count) {
  writeLittleEndian(&sketch[kCountAt], kCountBytes, count);
}

void markCountStale(std::span<char> sketch) {
  cacheCount(sketch, readLittleEndian(&sketch[kCountAt], kCountBytes) | kStale);
}

bool raiseDense(std::span<char> sketch, Observation observation, WorkMeter& work) {
  ++work.visited;
  char* place = &sketch[quadAt(observation.index)];
  const size_t shift = shiftInQuad(observation.index);
  const uint64_t quad = readLittleEndian(place, kQuadBytes);
  const uint64_t held = quad >> shift & kRegisterMask;
  if (held >= observation.rank) return false;
  writeLittleEndian(place, kQuadBytes, quad + ((observation.rank - held) << shift));
  return true;
}

bool mergeInto(Registers& registers, Bytes sketch, WorkMeter& work) {
  work.scan(sketch.size());
  // Mostly for the estimate that follows.
  work.arithmetic += kRegisterCount / 16;
  if (isDense(sketch)) {
    for (size_t first = 0; first < kRegisterCount; first += sizeof(Vector)) {
      const Vector ranks =
          __builtin_elementwise_max(vectorAt(&registers[first]), unpack(&sketch[quadAt(first)]));
      std::memcpy(&registers[first], &ranks, sizeof(ranks));
    }
    return true;
  }
  size_t index = 0;
  for (size_t at = kHeaderBytes; at < sketch.size();) {
    const Run run = runAt(sketch, at);
    const size_t end = index + run.length;
    if (end > kRegisterCount) return false;
    if (run.rank > 0) {
      for (; index < end; ++index) registers[index] = std::max(registers[index], run.rank);
    }
    index = end;
    at += run.bytes;
  }
  return index == kRegisterCount;
}

std::string packDense(Bytes original, const Registers& registers, WorkMeter& work) {
  std::string sketch(original.substr(0, kHeaderBytes));
  sketch.resize(kDenseBytes);
  sketch[kFormAt] = kDenseForm;
  char* const packed = sketch.data();
  for (size_t first = 0; first < kRegisterCount; first += sizeof(Vector))
    pack(vectorAt(&registers[first]), packed + quadAt(first));
  work.scan(kDenseBytes);
  return sketch;
}

uint64_t estimate(const Registers& registers) {
  // 1 / (2 ln 2)
  constexpr double kAlpha = 0.7213475204444817;
  constexpr double kSize = kRegisterCount;
  const auto histogram = histogramOf(registers);

  // Σ 2^-rank over the registers, by Horner's rule, with τ standing in for the full ones and σ for the empty.
  double sum = kSize * tau((kSize - histogram[kRankBits + 1]) / kSize);
  for (size_t rank = kRankBits; rank > 0; --rank) sum = (sum + histogram[rank]) / 2;
  sum += kSize * sigma(histogram[0] / kSize);
  // Only forged registers give 2^63 or more. Redis's conversion to an integer then yields 2^63 on x86.
  const double count = sum > 0 ? std::round(kAlpha * kSize * kSize / sum) : 0x1p63;
  return static_cast<uint64_t>(std::min(count, 0x1p63));
}

void verify(Bytes sketch) {
  invariant(hasValidHeader(sketch), "a HyperLogLog has a valid header");
  WorkMeter scratch;
  Registers registers{};
  invariant(mergeInto(registers, sketch, scratch), "a HyperLogLog's runs cover its registers exactly");
  const auto cached = cachedCount(sketch);
  invariant(!cached || cached == estimate(registers), "a HyperLogLog's cached count is stale or true");
}

}  // namespace kvlab::hyperloglog
