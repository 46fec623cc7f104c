#include "encodings/dict.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>
#include <set>
#include <string>

namespace kvlab {
namespace {

std::string keyOf(int number) { return "key:" + std::to_string(number); }

TEST_CASE("a dict behaves as a map while it grows and shrinks") {
  Context context;
  Random random(2);
  Dict<int> dict(context);
  std::map<std::string, int> model;
  int roundsInRehash = 0;
  for (int round = 0; round < 20000; ++round) {
    const std::string key = keyOf(random.below(500));
    const bool growing = round / 2500 % 2 == 0;
    if (random.below(100) < (growing ? 90 : 2)) {
      const auto [entry, added] = dict.insert(key);
      entry.value = round;
      REQUIRE(added == model.insert_or_assign(key, round).second);
    } else {
      REQUIRE(dict.erase(key) == (model.erase(key) == 1));
    }
    REQUIRE(dict.size() == model.size());
    roundsInRehash += dict.table().isRehashing() ? 1 : 0;
    if (round % 97 != 0) continue;
    std::map<std::string, int> contents;
    for (const auto& entry : dict) {
      REQUIRE(dict.find(entry.key()) == &entry);
      REQUIRE(contents.emplace(entry.key(), entry.value).second);
    }
    REQUIRE(contents == model);
  }
  REQUIRE(roundsInRehash > 1000);
}

TEST_CASE("a scan returns every key that stays, however the table is resized") {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Context context(seed);
    Dict<NoPayload> dict(context);
    constexpr int kStaying = 30;
    int end = seed % 2 == 0 ? kStaying : 1000;
    for (int number = 0; number < end; ++number) dict.insert(keyOf(number));

    std::set<std::string> seen;
    std::set<size_t> tableSizes;
    uint64_t cursor = 0;
    do {
      cursor = dict.scan(cursor, [&](const auto& entry) { seen.emplace(entry.key()); });
      tableSizes.insert(dict.table().bucketCount(dict.table().isRehashing() ? 1 : 0));
      for (int change = context.random.below(20); change > 0; --change) {
        if (seed % 2 == 0 && end < 1000) dict.insert(keyOf(end++));
        if (seed % 2 == 1 && end > kStaying) dict.erase(keyOf(--end));
      }
    } while (cursor != 0);
    REQUIRE(tableSizes.size() > 1);
    for (int number = 0; number < kStaying; ++number) REQUIRE(seen.contains(keyOf(number)));
  }
}

TEST_CASE("no insertion into a dict moves more than a few entries") {
  Context context;
  Dict<NoPayload> dict(context);
  uint64_t most = 0;
  for (int number = 0; number < 20000; ++number) {
    context.work = {};
    dict.insert(keyOf(number));
    most = std::max(most, context.work.total());
  }
  REQUIRE(most < 25);
}

TEST_CASE("a dict picks entries about evenly") {
  Context context;
  Dict<int> dict(context);
  for (int number = 0; number < 100; ++number) dict.insert(keyOf(number));
  for (int pick = 0; pick < 20000; ++pick) ++dict.random().value;
  for (const auto& entry : dict) REQUIRE((entry.value > 130 && entry.value < 270));
}

}  // namespace
}  // namespace kvlab
