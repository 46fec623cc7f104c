#pragma once

#include <compare>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace kvlab {

// x86's 80-bit `long double`, which Redis uses for INCRBYFLOAT. It is emulated with integers, because `long
// double` is a different type on WebAssembly and on ARM.
class ExtendedFloat {
 public:
  // Zero.
  ExtendedFloat() = default;

  // Parses a decimal or hexadecimal number, or "inf", and rounds to nearest. Returns nullopt for NaN, white
  // space, 5 KB of text or more, and a number that overflows or underflows to zero.
  static std::optional<ExtendedFloat> parse(Bytes text);

  // The greatest finite value.
  static ExtendedFloat largest() { return {false, ~uint64_t{0}, kMaxExponent}; }

  bool isFinite() const { return exponent_ <= kMaxExponent; }

  // Prints 17 decimals without the trailing zeros, and never an exponent. The value must be finite.
  std::string toString() const;

  // ceil(*this × factor), with the product first rounded to 64 bits as the hardware does. Saturates.
  int64_t ceilingTimes(uint32_t factor) const;

  ExtendedFloat operator-() const { return {!negative_, mantissa_, exponent_}; }
  // inf + -inf gives the left operand, not NaN. Callers reject both alike, by `isFinite`.
  ExtendedFloat operator+(const ExtendedFloat& other) const;
  ExtendedFloat operator-(const ExtendedFloat& other) const { return *this + -other; }

  std::strong_ordering operator<=>(const ExtendedFloat& other) const;
  bool operator==(const ExtendedFloat& other) const = default;

  // What it takes to read or print this number in so many characters: see WorkMeter. Both work on integers as
  // long as the number is far from 1, in quadratic time.
  uint64_t arithmeticFor(size_t characters) const {
    const uint64_t bits =
        static_cast<uint64_t>(mantissa_ == 0 ? 0 : std::abs(exponent_)) + 4 * uint64_t{characters};
    return 100 + bits * bits / 1500;
  }

 private:
  static constexpr int kMinExponent = -16445;
  static constexpr int kMaxExponent = 16320;

  ExtendedFloat(bool negative, uint64_t mantissa, int exponent)
      : negative_(negative && mantissa != 0), mantissa_(mantissa), exponent_(exponent) {}

  static ExtendedFloat infinity(bool negative) { return {negative, 1, kMaxExponent + 1}; }
  static ExtendedFloat nearest(bool negative, __uint128_t magnitude, int exponent);
  std::strong_ordering compareMagnitudes(const ExtendedFloat& other) const;

  // The value is mantissa × 2^exponent. The mantissa's top bit is set unless the exponent is the least.
  bool negative_ = false;
  uint64_t mantissa_ = 0;
  int exponent_ = kMinExponent;
};

}  // namespace kvlab
