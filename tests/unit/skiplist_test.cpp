#include "encodings/skiplist.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>
#include <string>
#include <vector>

namespace kvlab {
namespace {

using Node = Skiplist::Node;

// The map owns the members' bytes.
using Nodes = std::map<std::string, Node*, std::less<>>;

void requireOrderAndRanks(const Skiplist& list, const Nodes& nodes) {
  std::map<std::pair<double, Bytes>, Node*> model;
  for (const auto& [member, node] : nodes) model[{node->score, member}] = node;
  REQUIRE(list.size() == model.size());
  size_t rank = 0;
  Node* before = nullptr;
  for (const auto& [key, node] : model) {
    REQUIRE(list.at(rank) == node);
    REQUIRE(list.rankOf(node) == rank);
    REQUIRE(list.previous(node) == before);
    if (before) REQUIRE(list.next(before) == node);
    if (!before || before->score < node->score) {
      const auto boundary = list.boundary([&](const Node& other) { return other.score < key.first; });
      REQUIRE((boundary.rank == rank && boundary.before == before && boundary.after == node));
    }
    before = node;
    ++rank;
  }
  if (before) REQUIRE(list.next(before) == nullptr);
}

TEST_CASE("a skiplist keeps order and ranks through every kind of change") {
  Context context;
  Random random(3);
  Nodes nodes;
  Skiplist list(context);
  for (int round = 0; round < 6000; ++round) {
    const auto [slot, added] = nodes.try_emplace("m" + std::to_string(random.below(300)));
    const double score = random.below(40) - 20;
    if (added) {
      slot->second = list.insert(slot->first, score);
    } else if (random.below(3) > 0) {
      list.setScore(slot->second, score);
      REQUIRE(slot->second->score == score);
    } else if (random.below(30) > 0) {
      list.erase(slot->second);
      nodes.erase(slot);
    } else {
      const size_t first = random.below(list.size());
      const size_t count = 1 + random.below(list.size() - first);
      std::vector<std::string> expected(count);
      for (size_t index = 0; index < count; ++index) expected[index] = list.at(first + index)->member;
      std::vector<std::string> released;
      list.eraseRanks(first, count, [&](Bytes member) { nodes.erase(released.emplace_back(member)); });
      REQUIRE(released == expected);
    }
    if (round % 61 == 0) requireOrderAndRanks(list, nodes);
  }
  list.eraseRanks(0, list.size(), [](Bytes /*member*/) {});
  REQUIRE(list.height() == 1);
  REQUIRE(list.nodeMemory() == 0);
}

TEST_CASE("a search in a skiplist visits a logarithmic number of nodes") {
  const auto meanVisits = [](size_t size) {
    Context context;
    Skiplist list(context);
    std::vector<const Node*> nodes(size);
    for (size_t rank = 0; rank < size; ++rank) nodes[rank] = list.insert("", static_cast<double>(rank));
    context.work = {};
    for (const Node* node : nodes) list.rankOf(node);
    return context.work.probed / size;
  };
  REQUIRE(meanVisits(128) >= 7);
  REQUIRE(meanVisits(128 * 128) <= 35);
}

}  // namespace
}  // namespace kvlab
