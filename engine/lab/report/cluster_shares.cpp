#include "lab/report/cluster_shares.hpp"

#include "runtime/slots.hpp"

namespace kvlab {
namespace {

struct NodeShare {
  int firstSlot;
  int lastSlot;
  size_t keys = 0;
  uint64_t bytes = 0;
  // The heaviest first.
  std::vector<const KeyEntry*> biggest;

  void add(const KeyEntry& entry) {
    constexpr size_t kBiggest = 5;
    ++keys;
    bytes += entry.value.accountedBytes;
    const auto isHeavier = [](const KeyEntry* left, const KeyEntry* right) {
      return std::pair(right->value.accountedBytes, left->key()) <
             std::pair(left->value.accountedBytes, right->key());
    };
    biggest.insert(std::ranges::upper_bound(biggest, &entry, isHeavier), &entry);
    if (biggest.size() > kBiggest) biggest.pop_back();
  }
};

}  // namespace

void writeClusterShares(JsonWriter& json, const Database& db) {
  std::array<NodeShare, 3> shares{{{0, 5460}, {5461, 10'922}, {10'923, kSlots - 1}}};
  for (const KeyEntry& entry : db.keys()) {
    std::ranges::lower_bound(shares, slotOf(entry.key()), {}, &NodeShare::lastSlot)->add(entry);
  }
  const auto object = json.object();
  const auto nodes = json.key("nodes").array();
  for (const NodeShare& share : shares) {
    const auto node = json.object();
    json.field("firstSlot", share.firstSlot);
    json.field("lastSlot", share.lastSlot);
    json.field("keys", share.keys);
    json.field("bytes", share.bytes);
    const auto biggest = json.key("biggest").array();
    for (const KeyEntry* entry : share.biggest) {
      const auto key = json.object();
      json.field("name", entry->key());
      json.field("slot", slotOf(entry->key()));
      json.field("bytes", entry->value.accountedBytes);
    }
  }
}

}  // namespace kvlab
