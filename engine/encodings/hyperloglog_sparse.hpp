#pragma once

#include "encodings/hyperloglog.hpp"

// The sparse form lists the registers as runs of equal ones. A length or a rank is stored less one:
//
//   00llllll            up to 64 empty registers
//   01llllll llllllll   up to 16,384 empty registers
//   1rrrrrll            up to 4 registers of a rank up to 32
namespace kvlab::hyperloglog {

inline constexpr uint8_t kMaxSparseRank = 32;
// The most by which one observation lengthens a sketch: a long empty run becomes two, around a register.
inline constexpr size_t kMaxSparseGrowth = 3;

struct Run {
  uint8_t rank = 0;
  size_t length = 0;
  size_t bytes = 1;
};

// A run that the string's end cuts short is read as if zeros followed.
Run runAt(Bytes sketch, size_t at);

struct SparseResult {
  enum Kind { Unchanged, Raised, TooLong, Corrupt };

  Kind kind;
  // For TooLong: the size that it would have had.
  size_t bytes = 0;
};

// The rank must be at most kMaxSparseRank. Changes the sketch only if the result is Raised.
SparseResult raiseSparse(std::string& sketch, Observation observation, uint64_t maxBytes, WorkMeter& work);

}  // namespace kvlab::hyperloglog
