#include "base/numbers.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <string>

#include "base/random.hpp"

namespace kvlab {
namespace {

void requireAsStrtod(const std::string& text) {
  INFO(text);
  REQUIRE(parseDouble(text) == std::strtod(text.c_str(), nullptr));
}

TEST_CASE("a decimal is read as strtod reads it") {
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::string text(1 + random.below(22), '0');
    for (char& digit : text) digit = static_cast<char>('0' + random.below(10));
    text.insert(1 + random.below(text.size()), ".");
    requireAsStrtod(random.below(2) == 0 ? text : "-" + text);
  }
}

TEST_CASE("a decimal half way between two doubles rounds to the even one, and one past it up") {
  for (const char* text :
       {"9007199254740993", "9007199254740995", "9007199254740993.001", "4503599627370496.5",
        "4503599627370497.5", "4503599627370496.501", "18446744073709551609", "18446744073709551616",
        "0.0000000000000000001", "0.00000000000000000001"}) {
    requireAsStrtod(text);
  }
}

}  // namespace
}  // namespace kvlab
