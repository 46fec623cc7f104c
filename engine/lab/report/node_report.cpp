#include "lab/report/node_report.hpp"

#include "lab/report/directive_result.hpp"

namespace kvlab {
namespace {

// The heaviest first.
std::vector<const KeyEntry*> heaviestKeys(const Database& db) {
  constexpr size_t kListed = 5;
  const auto isHeavier = [](const KeyEntry* left, const KeyEntry* right) {
    return std::pair(right->value.accountedBytes, left->key()) <
           std::pair(left->value.accountedBytes, right->key());
  };
  std::vector<const KeyEntry*> heaviest;
  for (const KeyEntry& entry : db.keys()) {
    heaviest.insert(std::ranges::upper_bound(heaviest, &entry, isHeavier), &entry);
    if (heaviest.size() > kListed) heaviest.pop_back();
  }
  return heaviest;
}

void writeHoldings(JsonWriter& json, const Node& node) {
  const auto object = json.object();
  json.field("name", node.name());
  json.field("bytes", node.server().keyspace().memory());
  {
    const auto inFlight = json.key("inFlight").object();
    writeLostWrites(json, node.upstream() ? node.upstream()->missing() : WriteList(), Escaping::Readable);
  }
  const auto biggest = json.key("biggest").array();
  for (const KeyEntry* entry : heaviestKeys(node.server().keyspace()[0])) {
    const auto key = json.object();
    json.field("name", entry->key());
    json.field("slot", slotOf(entry->key()));
    json.field("bytes", entry->value.accountedBytes);
  }
}

}  // namespace

void writeNodeReport(JsonWriter& json, const Topology& topology) {
  const Cluster* cluster = topology.cluster();
  const auto object = json.object();
  {
    const auto nodes = json.key("nodes").array();
    for (const Node* node : topology.listedNodes()) writeHoldings(json, *node);
  }
  {
    const auto ranges = json.key("ranges").array();
    for (const auto& [first, last, shard] : cluster ? cluster->ranges() : std::vector<SlotRange>()) {
      const auto range = json.object();
      json.field("first", first);
      json.field("last", last);
      json.field("shard", shard);
    }
  }
  const auto moves = json.key("moves").array();
  for (size_t shard = 0; cluster && shard < topology.shardCount(); ++shard) {
    for (const auto& [slot, target] : cluster->movesOf(shard).migrating) {
      const auto move = json.object();
      json.field("slot", slot);
      json.field("from", shard);
      json.field("to", target);
      json.field("left", topology.shard(shard).primary->keysInSlot(slot).size());
    }
  }
}

}  // namespace kvlab
