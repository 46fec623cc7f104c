#include "types/stream.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>

#include "samples.hpp"

namespace kvlab {
namespace {

using Words = std::vector<std::string>;
using Entries = std::vector<std::pair<StreamId, Words>>;
using StreamModel = std::map<StreamId, Words>;

Entries entriesOf(const Stream& stream, StreamRange range, Order order) {
  Entries entries;
  stream.scan(range, order, [&](const StreamEntry& entry) {
    Words& words = entries.emplace_back(entry.id, Words()).second;
    entry.forEachWord([&](Bytes word) { words.emplace_back(word); });
    return true;
  });
  if (order == Order::Descending) std::ranges::reverse(entries);
  return entries;
}

void appendSample(Stream& stream, StreamModel& model, Random& random) {
  const StreamId last = stream.history.lastId;
  // A lower sequence number than the node's first is stored as a negative difference.
  const StreamId id = random.below(2) == 0 ? *last.next() : StreamId{last.ms + 1, random.below(3U) << 30};
  Words& words = model[id];
  for (int pairs = random.below(4) == 0 ? 3 : 1; pairs > 0; --pairs) {
    words.push_back(random.below(5) == 0 ? sampleElement(random) : "field");
    words.push_back(sampleElement(random));
  }
  stream.append(id, std::vector<Bytes>(words.begin(), words.end()));
}

void trimSample(Stream& stream, StreamModel& model, Random& random, StreamId minId) {
  StreamTrim trim;
  trim.approximate = random.below(2) == 0;
  size_t due = 0;
  if (random.below(2) == 0) {
    trim.minId = minId;
    due = static_cast<size_t>(std::distance(model.begin(), model.lower_bound(minId)));
  } else {
    due = random.below(model.size() + 1);
    trim.maxLength = model.size() - due;
  }
  const size_t removed = stream.trim(trim);
  REQUIRE((trim.approximate ? removed <= due : removed == due));
  model.erase(model.begin(), std::next(model.begin(), static_cast<ptrdiff_t>(removed)));
}

TEST_CASE("a stream behaves as an ordered map of ids, whatever the size of its nodes") {
  for (const int64_t nodeEntries : {1, 3, 100, 0}) {
    Context context;
    context.settings.streamNodeMaxEntries = nodeEntries;
    context.settings.streamNodeMaxBytes = nodeEntries == 0 ? 0 : 4096;
    Random random(static_cast<uint64_t>(nodeEntries));
    Stream stream(context);
    StreamModel model;
    const auto someId = [&] {
      return StreamId{random.below(stream.history.lastId.ms + 2), random.below(2U)};
    };
    for (int round = 0; round < 600; ++round) {
      const StreamId id = someId();
      // The first rounds fill a node past 127 entries, where its count takes another byte.
      if (round > 250 && random.below(40) == 0) {
        trimSample(stream, model, random, id);
      } else if (random.below(3) == 0) {
        REQUIRE(stream.remove(id) == (model.erase(id) == 1));
      } else {
        appendSample(stream, model, random);
      }
      REQUIRE(stream.length() == model.size());
      REQUIRE(stream.firstId() == (model.empty() ? StreamId{} : model.begin()->first));
      REQUIRE(stream.topId() == (model.empty() ? StreamId{} : model.rbegin()->first));
      const StreamRange range{id, {id.ms + random.below(5U), 1}};
      const Entries expected(model.lower_bound(range.start), model.upper_bound(range.end));
      REQUIRE(entriesOf(stream, range, round % 2 == 0 ? Order::Ascending : Order::Descending) == expected);
    }
    const auto copy = stream.clone();
    REQUIRE(entriesOf(static_cast<const Stream&>(*copy), {}, Order::Ascending) ==
            Entries(model.begin(), model.end()));
  }
}

TEST_CASE("a group's pending list, its consumers' and its order of idleness agree") {
  Context context;
  Random random(1);
  Stream stream(context);
  ConsumerGroup& group = stream.addGroup("group");
  group.lastDelivered = StreamId::max();
  Consumer* const owners[] = {nullptr, &group.addConsumer("ann"), &group.addConsumer("anna")};
  std::map<StreamId, Consumer*> model;
  for (int round = 0; round < 1000; ++round) {
    const StreamId id{random.below(10U) * 100, random.below(3U)};
    REQUIRE(stream.releaseForDeletion(id, ReferencePolicy::OnlyAcked) == !model.contains(id));
    if (random.below(3) == 0) {
      REQUIRE(group.acknowledge(id) == (model.erase(id) == 1));
    } else {
      model[id] = owners[random.below(3)];
      group.assign(id, model[id], random.below(20), 1);
    }

    std::map<StreamId, Consumer*> seen;
    std::vector<std::pair<bool, Millis>> idleness;
    group.forEachByIdleness([&](const PendingEntry& entry) {
      idleness.emplace_back(entry.owner != nullptr, entry.deliveredAt);
      const PendingEntry* listed = entry.owner ? entry.owner->pending.find(entry.key()) : &entry;
      return listed == group.pending().find(entry.key()) && seen.emplace(entry.id, entry.owner).second;
    });
    REQUIRE(seen == model);
    REQUIRE(std::ranges::is_sorted(idleness));
    REQUIRE(group.releasedCount() + owners[1]->pending.size() + owners[2]->pending.size() == model.size());
  }
  REQUIRE(stream.removeGroup("group"));
  for (const auto& [id, owner] : model) REQUIRE(stream.releaseForDeletion(id, ReferencePolicy::OnlyAcked));
}

}  // namespace
}  // namespace kvlab
