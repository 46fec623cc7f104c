#include "encodings/radix_tree.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>

#include "base/random.hpp"
#include "encodings/stream_id.hpp"

namespace kvlab {
namespace {

// From few letters, so that keys share prefixes and extend one another.
std::string sampleKey(Random& random) {
  constexpr char kLetters[] = {'\0', 'a', 'a', 'a', 'b', '\xFF'};
  std::string key(random.below(7U), ' ');
  for (char& letter : key) letter = kLetters[random.below(std::size(kLetters))];
  return key;
}

TEST_CASE("a radix tree behaves as an ordered map") {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    WorkMeter work;
    Random random(seed);
    RadixTree<int> tree(work);
    std::map<std::string, int*> model;
    const auto at = [&](auto place) { return place == model.end() ? nullptr : place->second; };
    const auto before = [&](auto place) { return place == model.begin() ? nullptr : at(std::prev(place)); };
    for (int round = 0; round < 500; ++round) {
      const std::string key = sampleKey(random);
      REQUIRE(tree.find(key) == at(model.find(key)));
      REQUIRE(tree.from(key) == at(model.lower_bound(key)));
      REQUIRE(tree.after(key) == at(model.upper_bound(key)));
      REQUIRE(tree.upTo(key) == before(model.upper_bound(key)));
      REQUIRE(tree.before(key) == before(model.lower_bound(key)));
      if (model.contains(key) || random.below(4) == 0) {
        REQUIRE(tree.erase(key) == (model.erase(key) == 1));
      } else {
        model[key] = &tree.add(key, std::make_unique<int>(round));
      }
      REQUIRE(tree.size() == model.size());
      REQUIRE(tree.first() == at(model.begin()));
      REQUIRE(tree.last() == before(model.end()));
    }
    for (const auto& [key, value] : model) REQUIRE(tree.erase(key));
    REQUIRE(tree.nodeCount() == 1);
  }
}

TEST_CASE("a radix tree of ids has the same nodes whatever was erased from it") {
  WorkMeter work;
  Random random(1);
  int value = 0;
  RadixTree<int, Ownership::Borrowed> thinned(work);
  RadixTree<int, Ownership::Borrowed> direct(work);
  for (uint64_t index = 0; index < 2000; ++index) thinned.link(StreamId{index * 37, index % 3}.key(), value);
  for (uint64_t index = 0; index < 2000; ++index) {
    const StreamId id{index * 37, index % 3};
    if (random.below(5) == 0) {
      direct.link(id.key(), value);
    } else {
      REQUIRE(thinned.erase(id.key()));
    }
  }
  REQUIRE(thinned.nodeCount() == direct.nodeCount());
  REQUIRE(thinned.memory() == direct.memory());
}

}  // namespace
}  // namespace kvlab
