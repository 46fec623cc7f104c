#include "base/extended_float.hpp"

#include <catch2/catch_test_macros.hpp>
#include <limits>
#include <string>

namespace kvlab {
namespace {

ExtendedFloat number(Bytes text) { return ExtendedFloat::parse(text).value(); }

TEST_CASE("an extended float adds and prints as INCRBYFLOAT does") {
  REQUIRE((number("5000") + number("0.1")).toString() == "5000.10000000000000009");
  REQUIRE((number("0.1") + number("0.2")).toString() == "0.3");
  REQUIRE((number("0.3") + number("1000000.1")).toString() == "1000000.40000000000003411");
  REQUIRE((number("1e20") + number(".1")).toString() == "100000000000000000000");
  REQUIRE((number("1.5") + number("1e30")).toString() == "1000000000000000000024696061952");
  REQUIRE((number("7.25") - number("0x1.dp2")).toString() == "0");
  REQUIRE(number("-1e-18").toString() == "0");
  REQUIRE(number("-0x.8").toString() == "-0.5");
  REQUIRE_FALSE((number("1e4932") + number("1e4932")).isFinite());
  REQUIRE_FALSE((number("inf") + number("-Infinity")).isFinite());
}

TEST_CASE("an extended float rounds a tie to even, and anything past it up") {
  REQUIRE(number("18446744073709551617").toString() == "18446744073709551616");
  REQUIRE(number("18446744073709551619").toString() == "18446744073709551620");
  REQUIRE(number("18446744073709551617." + std::string(4000, '0') + "1").toString() ==
          "18446744073709551618");
  REQUIRE((number("0x1p64") + number("1")).toString() == "18446744073709551616");
  REQUIRE((number("0x1p64") + number("0x1.0000000000000002")).toString() == "18446744073709551618");
}

TEST_CASE("an extended float refuses what Redis refuses") {
  for (const Bytes text : {"", " 1", "1 ", "nan", ".", "1e", "1e+", "0x", "0x1p", "--1", "1.2.3", "infin",
                           "1e4933", "1e-4951", "1e99999999999999999999"}) {
    INFO(text);
    REQUIRE_FALSE(ExtendedFloat::parse(text));
  }
  REQUIRE(number("0e99999999999999999999") == ExtendedFloat());
  REQUIRE(number("2e-4951") == number("0x1p-16445"));
  REQUIRE(ExtendedFloat::parse(std::string(5119, '0')));
  REQUIRE_FALSE(ExtendedFloat::parse(std::string(5120, '0')));
}

TEST_CASE("extended floats are ordered") {
  const Bytes ascending[] = {"-inf", "-1e4932", "-2", "-1.5",   "-1e-4940",
                             "-0",   "1e-4940", "1",  "1e4932", "inf"};
  for (size_t left = 0; left < std::size(ascending); ++left) {
    for (size_t right = 0; right < std::size(ascending); ++right) {
      REQUIRE(((number(ascending[left]) <=> number(ascending[right])) == (left <=> right)));
    }
  }
}

TEST_CASE("an extended float gives a timeout's milliseconds") {
  REQUIRE(number("1.5").ceilingTimes(1000) == 1500);
  REQUIRE(number("1e-4000").ceilingTimes(1000) == 1);
  REQUIRE(number("0").ceilingTimes(1000) == 0);
  REQUIRE(number("-0.0001").ceilingTimes(1000) == 0);
  REQUIRE(number("-2").ceilingTimes(1000) == -2000);
  REQUIRE(number("1e400").ceilingTimes(1000) == std::numeric_limits<int64_t>::max());
  REQUIRE(number("-inf").ceilingTimes(1000) == std::numeric_limits<int64_t>::min());
}

}  // namespace
}  // namespace kvlab
