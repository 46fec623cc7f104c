#include "commands/geo/geohash.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace kvlab::commands::geo {
namespace {

// Runs of 1, 2, 4, 8, 16 and 32 bits, each followed by a gap as long.
constexpr uint64_t kBitRuns[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};

uint64_t spreadToEvenBits(uint32_t value) {
  uint64_t bits = value;
  for (int run = 4; run >= 0; --run) bits = (bits | bits << (1 << run)) & kBitRuns[run];
  return bits;
}

uint32_t gatherEvenBits(uint64_t bits) {
  bits &= kBitRuns[0];
  for (int run = 0; run <= 4; ++run) bits = (bits | bits >> (1 << run)) & kBitRuns[run + 1];
  return static_cast<uint32_t>(bits);
}

Cell cellAt(uint32_t column, uint32_t row, int depth) {
  return {spreadToEvenBits(column) << 1 | spreadToEvenBits(row), depth};
}

uint32_t columnOf(Cell cell) { return gatherEvenBits(cell.bits >> 1); }
uint32_t rowOf(Cell cell) { return gatherEvenBits(cell.bits); }

// `offset` is 0 for the cell's south-west corner and 1 for its north-east one.
Position cornerOf(Cell cell, uint32_t offset) {
  const auto degrees = [&](uint32_t index, double limit) {
    return -limit + (index + offset) / static_cast<double>(1 << cell.depth) * (2 * limit);
  };
  return {degrees(columnOf(cell), kMapCorner.longitude), degrees(rowOf(cell), kMapCorner.latitude)};
}

}  // namespace

Cell Cell::containing(Position position, int depth, Position corner) {
  const auto index = [&](double degrees, double limit) {
    return static_cast<uint32_t>((degrees + limit) / (2 * limit) * (1 << depth));
  };
  return cellAt(index(position.longitude, corner.longitude), index(position.latitude, corner.latitude),
                depth);
}

// Out of range, the conversion gives what it does on x86-64.
Cell Cell::ofScore(double score) {
  if (score >= 0x1p64) return {0};
  if (score >= 0) return {static_cast<uint64_t>(score)};
  return {static_cast<uint64_t>(static_cast<int64_t>(std::max(score, -0x1p63)))};
}

Position Cell::southWest() const { return cornerOf(*this, 0); }
Position Cell::northEast() const { return cornerOf(*this, 1); }

Position Cell::centre() const {
  const Position low = southWest();
  const Position high = northEast();
  return {std::clamp((low.longitude + high.longitude) / 2, -kMapCorner.longitude, kMapCorner.longitude),
          std::clamp((low.latitude + high.latitude) / 2, -kMapCorner.latitude, kMapCorner.latitude)};
}

// A position on the very edge lies one cell outside the map, and stays there along an axis with no step.
Cell Cell::neighbour(int east, int north) const {
  const auto moved = [&](uint32_t index, int step) {
    return step == 0 ? index : (index + step) % (1U << depth);
  };
  return cellAt(moved(columnOf(*this), east), moved(rowOf(*this), north), depth);
}

std::string geohashText(Position position) {
  constexpr Bytes kAlphabet = "0123456789bcdefghjkmnpqrstuvwxyz";
  constexpr int kBitsPerCharacter = 5;
  const uint64_t bits = Cell::containing(position, Cell::kFinestDepth, {180, 90}).bits;
  std::string text;
  for (int shift = 2 * Cell::kFinestDepth - kBitsPerCharacter; shift >= 0; shift -= kBitsPerCharacter) {
    text += kAlphabet[static_cast<size_t>((bits >> shift) % kAlphabet.size())];
  }
  // A score has too few bits for the last character.
  return text + '0';
}

}  // namespace kvlab::commands::geo
