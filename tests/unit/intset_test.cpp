#include "encodings/intset.hpp"

#include <catch2/catch_test_macros.hpp>
#include <set>

#include "base/random.hpp"

namespace kvlab {
namespace {

TEST_CASE("an intset behaves as a sorted set of integers at every width") {
  Random random(3);
  for (const int bits : {6, 16, 17, 32, 33, 64}) {
    WorkMeter work;
    Intset intset(work);
    std::set<int64_t> model;
    for (int round = 0; round < 600; ++round) {
      // Narrow values come first, so that it widens when it is well filled.
      const int wanted = round < 200 || random.below(2) == 0 ? 6 : bits;
      const int64_t value = static_cast<int64_t>(random.next()) >> (64 - wanted);
      REQUIRE(intset.contains(value) == model.contains(value));
      if (random.below(3) == 0) {
        REQUIRE(intset.erase(value) == (model.erase(value) == 1));
      } else {
        REQUIRE(intset.insert(value) == model.insert(value).second);
      }
      REQUIRE(intset.size() == model.size());
    }
    size_t index = 0;
    for (const int64_t value : model) REQUIRE(intset.at(index++) == value);
    REQUIRE(intset.width() == std::max<size_t>(2, std::bit_ceil<size_t>(bits) / 8));
  }
}

TEST_CASE("an intset has the bytes that Redis dumps, and never narrows") {
  WorkMeter work;
  Intset intset(work);
  for (const int64_t value : {5, -2, 32767}) intset.insert(value);
  REQUIRE(toHex(intset.bytes()) == "0200000003000000feff0500ff7f");
  intset.insert(-32769);
  intset.erase(-32769);
  REQUIRE(toHex(intset.bytes()) == "0400000003000000feffffff05000000ff7f0000");
}

}  // namespace
}  // namespace kvlab
