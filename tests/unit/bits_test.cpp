#include "encodings/bits.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "base/random.hpp"

namespace kvlab {
namespace {

// With long runs of equal bits, which a search has to cross.
std::string sampleBitmap(Random& random) {
  std::string bytes(1 + random.below(40), random.below(2) == 0 ? '\0' : '\xFF');
  for (int spots = random.below(4); spots > 0; --spots) {
    bytes[random.below(bytes.size())] = static_cast<char>(random.next());
  }
  return bytes;
}

bool bitAt(Bytes bytes, uint64_t offset) {
  return offset / 8 < bytes.size() && (bytes[offset / 8] & 0x80 >> offset % 8) != 0;
}

TEST_CASE("bits are counted and found as one by one") {
  Random random(1);
  WorkMeter work;
  for (int round = 0; round < 3000; ++round) {
    const std::string bytes = sampleBitmap(random);
    const uint64_t last = random.below(bytes.size() * 8);
    const bits::Range range{random.below(last + 1), last};
    uint64_t ones = 0;
    std::optional<uint64_t> firstOf[2];
    for (uint64_t offset = last + 1; offset-- > range.first;) {
      ones += bitAt(bytes, offset);
      firstOf[bitAt(bytes, offset)] = offset;
    }
    REQUIRE(bits::countOnes(bytes, range, work) == ones);
    REQUIRE(bits::find(bytes, range, false, work) == firstOf[0]);
    REQUIRE(bits::find(bytes, range, true, work) == firstOf[1]);
  }
}

TEST_CASE("bits of a field read back, and the rest stay") {
  Random random(2);
  for (int round = 0; round < 1000; ++round) {
    const std::string before = sampleBitmap(random) + "8 bytes!";
    const unsigned width = 1 + random.below(64U);
    const uint64_t offset = random.below(before.size() * 8 - width + 1);
    const uint64_t value = random.next() >> (64 - width);
    std::string bytes = before;
    bits::write(bytes, offset, width, value);
    REQUIRE(bits::read(bytes, offset, width) == value);
    REQUIRE(bitAt(bytes, offset + width - 1) == (value % 2 == 1));
    bits::write(bytes, offset, width, bits::read(before, offset, width));
    REQUIRE(bytes == before);
  }
}

TEST_CASE("bits combine by each operator's rule") {
  using enum bits::Operator;
  Random random(3);
  WorkMeter work;
  for (int round = 0; round < 50; ++round) {
    const std::string stored[] = {sampleBitmap(random), sampleBitmap(random), sampleBitmap(random)};
    const std::vector<Bytes> sources(std::begin(stored), std::end(stored));
    for (const auto op : {And, Or, Xor, Not, Diff, Diff1, AndOr, One}) {
      std::string result(43, '\0');
      bits::combine(op, sources, result, work);
      std::string expected(result.size(), '\0');
      for (uint64_t offset = 0; offset < result.size() * 8; ++offset) {
        const bool first = bitAt(sources[0], offset);
        const int others = bitAt(sources[1], offset) + bitAt(sources[2], offset);
        const int all = first + others;
        const bool byOperator[] = {all == 3,
                                   all > 0,
                                   all % 2 == 1,
                                   !first,
                                   first && others == 0,
                                   !first && others > 0,
                                   first && others > 0,
                                   all == 1};
        bits::write(expected, offset, 1, byOperator[static_cast<int>(op)]);
      }
      REQUIRE(result == expected);
    }
  }
}

TEST_CASE("bits cost a visit for each 64 bytes, up to the one that is found") {
  std::string bytes(6400, '\0');
  bytes[639] = 1;
  WorkMeter work;
  REQUIRE(bits::find(bytes, {0, 51'199}, true, work) == 5119);
  REQUIRE(work.lines == 10);
  REQUIRE(bits::countOnes(bytes, {0, 51'199}, work) == 1);
  REQUIRE(work.lines == 110);
}

}  // namespace
}  // namespace kvlab
