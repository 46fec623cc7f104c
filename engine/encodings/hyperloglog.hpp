#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "base/text.hpp"
#include "base/work.hpp"

// Counts distinct elements in 16,384 small registers, kept in a string that is byte for byte Redis's:
//
//   "HYLL" | 0 dense, 1 sparse | 3 unused | cached count (8; the top bit marks it stale) | registers
//
// Dense registers take six bits each; sparse ones are runs (hyperloglog_sparse.hpp). Anybody can SET such a
// string, so only the header is to be trusted, and that only after `hasValidHeader`.
namespace kvlab::hyperloglog {

inline constexpr size_t kIndexBits = 14;
inline constexpr size_t kRegisterCount = size_t{1} << kIndexBits;
inline constexpr size_t kRegisterBits = 6;
inline constexpr size_t kHeaderBytes = 16;
inline constexpr size_t kDenseBytes = kHeaderBytes + kRegisterCount * kRegisterBits / 8;

inline constexpr Bytes kEmpty{"HYLL\1\0\0\0\0\0\0\0\0\0\0\0\x7F\xFF", kHeaderBytes + 2};

// Unpacked, a byte each.
using Registers = std::array<uint8_t, kRegisterCount>;

// What an element comes to: a register, and the least that it must hold from now on.
struct Observation {
  size_t index;
  uint8_t rank;
};

Observation observe(Bytes element);

bool hasValidHeader(Bytes sketch);
bool isDense(Bytes sketch);

std::optional<uint64_t> cachedCount(Bytes sketch);
void cacheCount(std::span<char> sketch, uint64_t count);
void markCountStale(std::span<char> sketch);

// False if the register already held as much.
bool raiseDense(std::span<char> sketch, Observation observation, WorkMeter& work);

// Raises each of `registers` to the sketch's. False if the sketch is corrupt.
bool mergeInto(Registers& registers, Bytes sketch, WorkMeter& work);

// A dense sketch with the header of another.
std::string packDense(Bytes original, const Registers& registers, WorkMeter& work);

uint64_t estimate(const Registers& registers);

}  // namespace kvlab::hyperloglog
