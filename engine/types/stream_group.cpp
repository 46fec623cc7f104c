#include "types/stream_group.hpp"

#include <tuple>

#include "base/memory.hpp"

namespace kvlab {
namespace {

constexpr uint64_t kGroupHeader = 64;
constexpr uint64_t kConsumerHeader = 32;
constexpr uint64_t kPendingEntryBytes = 64;

uint64_t consumerMemory(const Consumer& consumer) {
  return kConsumerHeader + memory::separateString(consumer.name.size()) + consumer.pending.memory();
}

}  // namespace

Bytes PendingEntry::ownerName() const { return owner ? owner->key() : ""; }

ConsumerGroup::ConsumerGroup(Context& context, GroupLedger& ledger, Bytes name)
    : context_(context), ledger_(ledger), name_(name), consumers_(context.work), pending_(context.work) {
  account();
}

ConsumerGroup::~ConsumerGroup() {
  ledger_.memory -= accounted_;
  // A stream that is going has emptied the ledger already.
  if (ledger_.references.empty()) return;
  for (const PendingEntry* entry : byIdleness_) dropReference(entry->id);
}

Consumer& ConsumerGroup::addConsumer(Bytes name) {
  Consumer& consumer = consumers_.add(name, std::make_unique<Consumer>(context_, name));
  consumerBytes_ += consumerMemory(consumer);
  account();
  return consumer;
}

void ConsumerGroup::removeConsumer(Consumer& consumer) {
  while (const PendingEntry* entry = consumer.pending.first()) acknowledge(entry->id);
  consumerBytes_ -= consumerMemory(consumer);
  consumers_.erase(consumer.name);
  account();
}

void ConsumerGroup::assign(StreamId id, Consumer* owner, Millis deliveredAt, int64_t deliveries) {
  PendingEntry* entry = pending_.find(id.key());
  const bool changesHands = !entry || entry->owner != owner;
  if (entry) {
    byIdleness_.erase(entry);
    if (changesHands) disown(*entry);
  } else {
    entry = &addPending(id);
  }
  *entry = {id, owner, deliveredAt, deliveries, ++turns_};
  byIdleness_.insert(byIdleness_.end(), entry);
  tag_.note(context_.work, Touch::Written, id.ms, id.seq);
  if (!changesHands) return;
  if (owner) {
    consumerBytes_ -= owner->pending.memory();
    owner->pending.link(id.key(), *entry);
    consumerBytes_ += owner->pending.memory();
  } else {
    ++released_;
  }
  account();
}

bool ConsumerGroup::acknowledge(StreamId id) {
  PendingEntry* entry = pending_.find(id.key());
  if (!entry) return false;
  byIdleness_.erase(entry);
  disown(*entry);
  dropReference(id);
  pending_.erase(id.key());
  tag_.note(context_.work, Touch::Removed, id.ms, id.seq);
  account();
  return true;
}

void ConsumerGroup::forEachByIdleness(FunctionRef<bool(const PendingEntry&)> visit) const {
  for (const PendingEntry* entry : byIdleness_) {
    if (!visit(*entry)) return;
  }
}

void ConsumerGroup::copyFrom(const ConsumerGroup& other) {
  lastDelivered = other.lastDelivered;
  entriesRead = other.entriesRead;
  for (const Consumer& original : other.consumers_) {
    Consumer& copy = addConsumer(original.name);
    copy.seenAt = original.seenAt;
    copy.activeAt = original.activeAt;
  }
  for (const PendingEntry* entry : other.byIdleness_) {
    Consumer* owner = entry->owner ? consumers_.find(entry->owner->name) : nullptr;
    assign(entry->id, owner, entry->deliveredAt, entry->deliveries);
  }
}

bool ConsumerGroup::IdleLonger::operator()(const PendingEntry* left, const PendingEntry* right) const {
  return std::tuple(left->owner != nullptr, left->deliveredAt, left->turn) <
         std::tuple(right->owner != nullptr, right->deliveredAt, right->turn);
}

PendingEntry& ConsumerGroup::addPending(StreamId id) {
  const auto key = id.key();
  if (size_t* groups = ledger_.references.find(key)) {
    ++*groups;
  } else {
    ledger_.references.add(key, std::make_unique<size_t>(1));
  }
  ledger_.hasHadReferences = true;
  return pending_.add(key, std::make_unique<PendingEntry>());
}

void ConsumerGroup::disown(PendingEntry& entry) {
  if (!entry.owner) {
    --released_;
    return;
  }
  consumerBytes_ -= entry.owner->pending.memory();
  entry.owner->pending.erase(entry.key());
  consumerBytes_ += entry.owner->pending.memory();
}

void ConsumerGroup::dropReference(StreamId id) {
  if (--*ledger_.references.find(id.key()) == 0) ledger_.references.erase(id.key());
}

void ConsumerGroup::account() {
  ledger_.memory -= accounted_;
  accounted_ = kGroupHeader + consumers_.memory() + consumerBytes_ + pending_.memory() +
               pending_.size() * kPendingEntryBytes;
  ledger_.memory += accounted_;
}

}  // namespace kvlab
