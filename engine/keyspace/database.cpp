#include "keyspace/database.hpp"

#include <utility>

#include "keyspace/key_memory.hpp"
#include "types/table_memory.hpp"

namespace kvlab {
namespace {

// A value with at most this many allocations is freed at once, which is cheaper than passing it to another
// thread.
constexpr size_t kBackgroundFreeEffort = 64;

// The cache misses of freeing a value (see WorkMeter::remoteness). A collection's large blocks cause some,
// and a list has one such block for each node. So do the entries of a big table, which are scattered in
// memory.
uint64_t remotenessOfFreeing(const Value& value) {
  constexpr uint64_t kForAnyCollection = 150;
  constexpr int kCachedTableBits = 13;
  const TypeDescriptor& type = value.descriptor();
  if (!type.isCollection) return 0;
  const uint64_t effort = value.freeEffort();
  const uint64_t fromScattering =
      type.freeingMisses.isScattered
          ? effort * static_cast<uint64_t>(std::bit_width(effort >> kCachedTableBits)) / 2
          : 0;
  return kForAnyCollection + type.freeingMisses.perAllocation * effort + fromScattering;
}

KeySize sizeOfKey(const KeyEntry& entry) {
  const Value& value = *entry.value.value;
  return {static_cast<uint32_t>(value.length()), entry.value.accountedBytes, value.encoding()};
}

}  // namespace

uint64_t Database::allocated() const {
  if (size() == 0) return 0;
  const MemoryModel& model = context_.profile().memory;
  // Such a key's own bytes include its entry in the table.
  const uint64_t entries = model.keys == KeyLayout::Separate ? memory::kDictEntry * size() : 0;
  const uint64_t total = allocated_ + memory::allocatedTable(keys_.table()) - entries;
  const uint64_t count = deadlines_.size();
  if (count == 0) return total;
  return total + memory::allocatedTable(model.tables, count, deadlines_.bucketCount());
}

const GrowthCurve* Database::growthOf(Bytes key) const {
  const KeyEntry* entry = peek(key);
  return entry ? growth_.find(entry->value.growth) : nullptr;
}

void Database::recountMemory(Bytes key) {
  const WorkMeter before = context_.work;
  if (KeyEntry* entry = keys_.peek(key)) updateAccounting(*entry);
  context_.work = before;
}

void Database::store(Bytes key, std::unique_ptr<Value> value, Bytes event, Ttl ttl) {
  if (value->isEmptyCollection()) {
    remove(key);
    return;
  }
  const EventClass eventClass = eventClassOf(value->type());
  put(key, std::move(value), ttl);
  notify(key, {eventClass, event});
}

void Database::put(Bytes key, std::unique_ptr<Value> value, Ttl ttl) {
  // A conversion of the value while it was being built is not a conversion of this key.
  context_.conversion.reset();
  KeyEntry* entry = locate(key, Lookup::Silent);
  KeySize before;
  if (entry) {
    // A lookup for writing by this same command has already counted as an access.
    if (entry != context_.soughtForWriting) noteUse(*entry);
    context_.soughtForWriting = nullptr;
    const bool typeChanges = entry->value.value->type() != value->type();
    if (typeChanges) {
      entry->value.growth = 0;
    } else {
      before = sizeBeforeChange(entry);
    }
    if (ttl == Ttl::Clear) indexDeadline(*entry, kNoDeadline);
    setValue(*entry, std::move(value));
    notifyOverwritten(key, typeChanges);
  } else {
    entry = &add(key, std::move(value));
    notify(key, {EventClass::NewKey, "new"});
  }
  updateAccounting(*entry, before);
  touch(*entry);
}

bool Database::remove(Bytes key, Freeing freeing) {
  KeyEntry* entry = locate(key, Lookup::Silent);
  if (!entry) return false;
  touch(*entry);
  notify(key, kDeleted);
  erase(*entry, freeing);
  return true;
}

void Database::removeAsDue(Bytes key, Freeing freeing) {
  if (!context_.has(Quirk::PastDeadlinesExpire)) {
    remove(key, freeing);
  } else if (KeyEntry* entry = locate(key, Lookup::Silent)) {
    touch(*entry);
    ++stats_.expiredKeys;
    notify(key, {EventClass::Expired, "expired"});
    erase(*entry, freeing);
  }
}

Record Database::take(Bytes key) {
  KeyEntry& entry = *keys_.peek(key);
  touch(entry);
  // Under its new name it counts as a new key.
  entry.value.access = {};
  return detach(entry);
}

std::optional<Type> Database::discard(Bytes key) {
  if (!peek(key)) return std::nullopt;
  std::unique_ptr<Value> value = take(key).value;
  const Type type = value->type();
  dispose(std::move(value), lazyIf(context_.settings.lazyfreeLazyServerDel));
  return type;
}

void Database::restore(Bytes key, Record record) {
  put(key, std::move(record.value));
  KeyEntry& entry = *keys_.peek(key);
  indexDeadline(entry, record.deadline);
  if (record.fullTtl > 0) entry.value.fullTtl = record.fullTtl;
  if (record.access.isSet()) entry.value.access = record.access;
  entry.value.hasDeadlineSlot = record.hasDeadline();
  entry.value.value->adaptToKey(key, record.hasDeadline());
  entry.value.growth = record.growth;
  updateAccounting(entry);
}

void Database::setDeadline(Bytes key, Millis deadline) {
  KeyEntry& entry = *keys_.peek(key);
  indexDeadline(entry, deadline);
  entry.value.hasDeadlineSlot |= entry.value.hasDeadline();
  entry.value.value->adaptToKey(key, entry.value.hasDeadline());
  updateAccounting(entry);
  touch(entry);
}

void Database::evict(Bytes key) {
  KeyEntry& entry = *keys_.peek(key);
  ++stats_.evictedKeys;
  observer_.keyEvicted(index_, key);
  observer_.keyChanged(index_, key);
  notify(key, {EventClass::Evicted, "evicted"});
  erase(entry, lazyIf(context_.settings.lazyfreeLazyEviction));
}

void Database::expireFields(Bytes key) {
  if (KeyEntry* entry = keys_.peek(key)) Writable<Value>(*this, entry->key(), entry).expireFields();
}

void Database::notifyOverwritten(Bytes key, bool typeChanged) {
  notify(key, {EventClass::Overwritten, "overwritten"});
  if (typeChanged) notify(key, {EventClass::TypeChanged, "type_changed"});
}

void Database::clear(Freeing freeing) {
  observer_.databaseChanging(index_);
  const WorkMeter before = context_.work;
  const bool inBackground = freeing == Freeing::InBackground && size() > 0;
  stats_.touched = true;
  if (inBackground) stats_.freedInBackground += size();
  sweep_.clear();
  census_ = {};
  volatileKeys_.clear();
  deadlines_.clear();
  fieldDeadlines_.clear();
  keys_.clear();
  stats_.memory -= memory_;
  memory_ = allocated_ = 0;
  ++membershipVersion_;
  if (inBackground) context_.work.handOverSince(before);
}

void Database::swapIndex(Database& other) {
  std::swap(index_, other.index_);
  membershipVersion_ = other.membershipVersion_ = std::max(membershipVersion_, other.membershipVersion_) + 1;
}

std::optional<Millis> Database::nextBusyTick() const {
  const Settings& settings = context_.settings;
  if (keys_.table().isRehashing() && settings.activeRehashing != 0) return tickAfter(context_.now);
  if (!expiresActively()) return std::nullopt;
  const auto firstDue = [&](const DeadlineIndex& index) -> std::optional<Millis> {
    const KeyEntry* entry = index.earliest();
    if (!entry || index.deadlineOf(*entry) >= kEndOfTime) return std::nullopt;
    return tickAfter(std::max(index.deadlineOf(*entry), context_.now));
  };
  return earlier(sweep_.isSampling() ? sweep_.nextBusyTick() : firstDue(deadlines_),
                 firstDue(fieldDeadlines_));
}

std::optional<Collection> Database::nextCollection() const {
  const KeyEntry* first = deadlines_.earliest();
  if (!expiresActively() || !first || !first->value.isExpired(context_.now)) return std::nullopt;
  return sweep_.isSampling() ? sweep_.nextCollection() : Collection{tickAfter(context_.now), first};
}

double Database::tick(double spent) {
  const bool samples = expiresActively() && sweep_.isSampling();
  if (samples) spent = sweep_.run(spent, [&](KeyEntry& entry) { expire(entry, ExpiryMechanism::Active); });
  const uint64_t fieldsBefore = stats_.expiredFields;
  while (expiresActively()) {
    KeyEntry* entry = deadlines_.earliest();
    if (!samples && entry && entry->value.isExpired(context_.now)) {
      expire(*entry, ExpiryMechanism::Active);
      continue;
    }
    entry = fieldDeadlines_.earliest();
    if (!entry || !isPast(entry->value.fieldDeadline, context_.now)) break;
    if (entry->value.isExpired(context_.now)) {
      // A hash that lingers past its own deadline must not announce its fields, or go as "del".
      expire(*entry, ExpiryMechanism::Active);
      continue;
    }
    observer_.fieldsExpiring(index_, entry->key());
    expireFields(entry->key());
  }
  stats_.activelyExpiredFields += stats_.expiredFields - fieldsBefore;
  if (context_.settings.activeRehashing != 0) keys_.finishRehash();
  return spent;
}

KeyEntry* Database::locate(Bytes key, Lookup lookup) {
  KeyEntry* entry = keys_.find(key);
  // A write is verified when it finishes. This checkpoint covers what a read can change, such as a rehash.
  if (lookup != Lookup::Write && lookup != Lookup::Silent) checkpoint(entry);
  if (entry && entry->value.isExpired(context_.now) && !(context_.isReplica && context_.isReplaying)) {
    if (!context_.isReplica) expire(*entry, ExpiryMechanism::Passive);
    entry = nullptr;
  }
  const bool isAccess = lookup == Lookup::Read || lookup == Lookup::Write;
  if (entry && isAccess) noteUse(*entry);
  if (lookup == Lookup::Write) context_.soughtForWriting = entry;
  if (lookup != Lookup::Write && lookup != Lookup::Silent) {
    ++(entry ? stats_.hits : stats_.misses);
    if (!entry && lookup != Lookup::Inspect) notify(key, {EventClass::KeyMiss, "keymiss"});
  }
  return entry;
}

KeyEntry* Database::locateTyped(Bytes key, Type type, Lookup lookup) {
  KeyEntry* entry = locate(key, lookup);
  if (entry && entry->value.value->type() != type) fail(kWrongType);
  return entry;
}

KeyEntry& Database::add(Bytes key, std::unique_ptr<Value> value) {
  KeyEntry& entry = keys_.insert(key).entry;
  entry.value.access = AccessStamp::ofNewKey(context_);
  setValue(entry, std::move(value));
  ++membershipVersion_;
  ++keysAdded_;
  return entry;
}

void Database::setValue(KeyEntry& entry, std::unique_ptr<Value> value) {
  // Redis reuses the key's allocation, including any deadline slot, if only the pointer to the value changes.
  // Otherwise it allocates anew, with a slot only if the key has a deadline.
  const Value* old = entry.value.value.get();
  if (old && (old->embeddedBytes() > 0 || value->embeddedBytes() > 0 || value->isShared())) {
    entry.value.hasDeadlineSlot = entry.value.hasDeadline();
  }
  value->adaptToKey(entry.key(), entry.value.hasDeadline());
  if (old && context_.tracer && old->type() == value->type() && old->encoding() != value->encoding()) {
    context_.beforeConversion(*old);
  }
  auto replaced = std::exchange(entry.value.value, std::move(value));
  if (replaced) dispose(std::move(replaced), lazyIf(context_.settings.lazyfreeLazyServerDel));
}

KeySize Database::sizeBeforeChange(const KeyEntry* entry) const {
  return entry && context_.tracer ? sizeOfKey(*entry) : KeySize{};
}

void Database::updateAccounting(KeyEntry& entry, const KeySize& before) {
  Record& record = entry.value;
  const uint64_t keyBytes = keyAllocation(entry.key().size(), record.value->embeddedBytes(),
                                          record.hasDeadlineSlot, context_.profile().memory.keys);
  record.keyBytes = static_cast<uint32_t>(keyBytes);
  const uint64_t shared = sharesObject(*record.value, context_) ? memory::kObjectHeader : 0;
  const auto bytes = static_cast<uint32_t>(keyBytes + record.value->memory());
  const auto allocated = static_cast<uint32_t>(keyBytes + record.value->allocated() - shared);
  memory_ = memory_ - record.accountedBytes + bytes;
  stats_.memory = stats_.memory - record.accountedBytes + bytes;
  allocated_ = allocated_ - record.allocatedBytes + allocated;
  record.accountedBytes = bytes;
  record.allocatedBytes = allocated;
  census_.update(record.censusSlot, *record.value);
  if (context_.tracer || record.growth != 0) growth_.record(record.growth, before, sizeOfKey(entry));
  fieldDeadlines_.set(entry, entry.value.value->nextFieldDeadline().value_or(kNoDeadline));
  checkpoint(&entry);
}

void Database::indexDeadline(KeyEntry& entry, Millis deadline) {
  const bool hadOne = entry.value.hasDeadline();
  if (deadline > context_.now && deadline != entry.value.deadline)
    entry.value.fullTtl = deadline - context_.now;
  if (deadline == entry.value.deadline) return;
  sweep_.beforeChange(entry);
  deadlines_.set(entry, deadline);
  sweep_.afterChange(entry);
  if (hadOne == entry.value.hasDeadline()) return;
  if (hadOne) {
    // Removes in O(1), by moving the last key into its place.
    volatileKeys_.back()->value.placeAmongVolatile = entry.value.placeAmongVolatile;
    volatileKeys_[entry.value.placeAmongVolatile] = volatileKeys_.back();
    volatileKeys_.pop_back();
  } else {
    entry.value.placeAmongVolatile = static_cast<uint32_t>(volatileKeys_.size());
    volatileKeys_.push_back(&entry);
  }
}

void Database::noteUse(KeyEntry& entry) {
  if (context_.recordsAccess) entry.value.access.noteUse(context_);
}

void Database::touch(KeyEntry& entry) {
  stats_.touched = true;
  entry.value.access.noteChange(context_);
  observer_.keyChanged(index_, entry.key());
}

void Database::expire(KeyEntry& entry, ExpiryMechanism mechanism) {
  ++stats_.expiredKeys;
  observer_.keyExpired(index_, entry.key(), mechanism);
  observer_.keyChanged(index_, entry.key());
  notify(entry.key(), {EventClass::Expired, "expired"});
  erase(entry, lazyIf(context_.settings.lazyfreeLazyExpire));
}

Record Database::detach(KeyEntry& entry) {
  const Millis deadline = entry.value.deadline;
  indexDeadline(entry, kNoDeadline);
  fieldDeadlines_.set(entry, kNoDeadline);
  census_.remove(entry.value.censusSlot);
  memory_ -= entry.value.accountedBytes;
  stats_.memory -= entry.value.accountedBytes;
  allocated_ -= entry.value.allocatedBytes;
  ++membershipVersion_;
  Record record = std::move(entry.value);
  record.deadline = deadline;
  keys_.erase(entry.key());
  checkpoint(nullptr);
  return record;
}

void Database::erase(KeyEntry& entry, Freeing freeing) { dispose(detach(entry).value, freeing); }

void Database::dispose(std::unique_ptr<Value> value, Freeing freeing) {
  if (freeing == Freeing::Now || value->freeEffort() <= kBackgroundFreeEffort) {
    context_.work.remoteness += remotenessOfFreeing(*value);
    return;
  }
  const WorkMeter before = context_.work;
  value.reset();
  ++stats_.freedInBackground;
  context_.work.handOverSince(before);
}

}  // namespace kvlab
