#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace kvlab {

// x86's 80-bit `long double`, in which Redis does INCRBYFLOAT. It is written out in integers because the
// type of that name is a different one on WebAssembly and on ARM.
class ExtendedFloat {
 public:
  // Zero.
  ExtendedFloat() = default;

  // Decimal, hexadecimal or "inf", rounded to nearest. Refuses NaN, space, 5 KB of text, and what overflows
  // or underflows to zero.
  static std::optional<ExtendedFloat> parse(Bytes text);

  // The greatest finite value.
  static ExtendedFloat largest() { return {false, ~uint64_t{0}, kMaxExponent}; }

  bool isFinite() const { return exponent_ <= kMaxExponent; }

  // Of a finite value: 17 decimals less the trailing zeros, and never an exponent.
  std::string toString() const;

  // The product, rounded as any other and then up to an integer. Saturates.
  int64_t ceilingTimes(uint32_t factor) const;

  ExtendedFloat operator-() const { return {!negative_, mantissa_, exponent_}; }
  // There is no NaN: opposite infinities give the left one, which `isFinite` refuses just the same.
  ExtendedFloat operator+(const ExtendedFloat& other) const;
  ExtendedFloat operator-(const ExtendedFloat& other) const { return *this + -other; }

  std::strong_ordering operator<=>(const ExtendedFloat& other) const;
  bool operator==(const ExtendedFloat& other) const = default;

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
