#include <cmath>
#include <cstdio>

#include "base/numbers.hpp"

namespace kvlab {

std::string formatDouble(double value) {
  if (std::isnan(value)) return "nan";
  if (std::isinf(value)) return value > 0 ? "inf" : "-inf";
  if (value == 0) return std::signbit(value) ? "-0" : "0";
  if (std::abs(value) <= 0x1p62 && value == std::trunc(value)) {
    return std::string(Decimal(static_cast<int64_t>(value)).view());
  }
  std::array<char, 32> text{};
  return {text.data(), static_cast<size_t>(std::snprintf(text.data(), text.size(), "%.17g", value))};
}

}  // namespace kvlab
