#include "base/node_pool.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <span>
#include <utility>
#include <vector>

#include "base/random.hpp"

namespace kvlab {
namespace {

struct MarkedNode {
  size_t extra;
  char mark;

  std::span<char> bytes() { return {reinterpret_cast<char*>(this + 1), extra}; }
};

// The sanitizers tell of a node that is used past its end, and of a page that is never freed.
TEST_CASE("nodes of a pool keep their bytes while others come and go") {
  Random random(1);
  NodePool pool;
  std::vector<MarkedNode*> nodes;
  const auto freeAny = [&] {
    std::swap(nodes[random.below(nodes.size())], nodes.back());
    MarkedNode* node = nodes.back();
    nodes.pop_back();
    REQUIRE(std::cmp_equal(std::ranges::count(node->bytes(), node->mark), node->extra));
    pool.free(node, node->extra);
  };
  for (const size_t target : {8000, 100, 4000, 0}) {
    while (nodes.size() > target) freeAny();
    while (nodes.size() < target) {
      const size_t extra = random.below(140);
      nodes.push_back(new (pool.allocate<MarkedNode>(extra))
                          MarkedNode{extra, static_cast<char>(random.next())});
      std::ranges::fill(nodes.back()->bytes(), nodes.back()->mark);
      if (random.below(4) == 0) freeAny();
    }
  }
}

}  // namespace
}  // namespace kvlab
