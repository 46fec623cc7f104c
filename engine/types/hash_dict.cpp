#include "types/hash_dict.hpp"

#include "types/table_memory.hpp"

namespace kvlab {

TableFields::TableFields(Context& context, const HashFields& fields, size_t capacity) : dict_(context) {
  dict_.reserve(std::max(capacity, fields.size()));
  fields.forEach([&](const Field& field) {
    Entry& entry = dict_.insert(field.name.text()).entry;
    entry.value.bytes = Buffer(field.value.text());
    file(entry, field.deadline.value_or(kPersistent));
    entryBytes_ += weigh(entry);
  });
}

uint64_t TableFields::memory() const { return memory::table(dict_.table()) + entryBytes_.counted; }

uint64_t TableFields::allocated() const {
  // A share of the tree in which Redis files the deadlines.
  constexpr uint64_t kPerDeadline = 3;
  return memory::allocatedTable(dict_.table()) + entryBytes_.allocated + kPerDeadline * deadlines_.size();
}

std::unique_ptr<HashFields> TableFields::clone() const {
  return std::make_unique<TableFields>(context(), *this, size());
}

std::optional<Field> TableFields::find(Bytes name) const {
  const Entry* entry = dict_.find(name);
  if (!entry) return std::nullopt;
  return fieldOf(*entry);
}

void TableFields::forEachWhile(FunctionRef<bool(const Field&)> visit) const {
  for (const Entry& entry : dict_) {
    if (!visit(fieldOf(entry))) return;
  }
}

uint64_t TableFields::scan(uint64_t cursor, Visitor visit) const {
  return dict_.scan(cursor, [&](const Entry& entry) { visit(fieldOf(entry)); });
}

bool TableFields::set(Bytes name, Bytes value, FieldTtl ttl) {
  Buffer bytes(value);
  const auto [entry, added] = dict_.insert(name);
  if (!added) entryBytes_ -= weigh(entry);
  entry.value.bytes = std::move(bytes);
  dict_.table().note(Touch::Written, entry.hash);
  if (ttl == FieldTtl::Clear) {
    file(entry, kPersistent);
    entry.value.hasDeadlineSlot = false;
  }
  entryBytes_ += weigh(entry);
  context().work.copiedBytes += value.size();
  return added;
}

bool TableFields::erase(Bytes name) {
  return dict_.erase(name, [&](Entry& entry) {
    file(entry, kPersistent);
    entryBytes_ -= weigh(entry);
  });
}

void TableFields::setDeadline(Bytes name, std::optional<Millis> deadline) {
  Entry& entry = *dict_.find(name);
  dict_.table().note(Touch::Written, entry.hash);
  entryBytes_ -= weigh(entry);
  file(entry, deadline.value_or(kPersistent));
  entryBytes_ += weigh(entry);
}

std::optional<Millis> TableFields::nextDeadline() const {
  if (deadlines_.empty()) return std::nullopt;
  return fieldOf(**deadlines_.begin()).deadline;
}

size_t TableFields::expire() {
  const size_t before = size();
  while (!deadlines_.empty() && isPast((*deadlines_.begin())->value.deadline, context().now)) {
    erase((*deadlines_.begin())->key());
  }
  return before - size();
}

bool TableFields::Earlier::operator()(const Entry* left, const Entry* right) const {
  const Millis a = left->value.deadline;
  const Millis b = right->value.deadline;
  return a != b ? a < b : left->key() < right->key();
}

Field TableFields::fieldOf(const Entry& entry) {
  const Millis deadline = entry.value.deadline;
  return {entry.key(), entry.value.bytes.view(),
          deadline == kPersistent ? std::nullopt : std::optional(deadline)};
}

// One allocation holds the deadline, the name and a short value; a long value is behind a pointer. The name's
// header carries flags when there is a deadline or a pointer, which the one-byte header has no room for.
memory::Weight TableFields::weigh(const Entry& entry) {
  constexpr uint64_t kLargestEmbedding = 128;
  constexpr uint64_t kDeadlineBytes = 16;
  constexpr uint64_t kFlaggedHeader = 3;
  constexpr uint64_t kShortName = 31;
  const auto nameBytes = [length = uint64_t{entry.keyLength}](bool flagged) {
    if (length > kShortName) return memory::stringBytes(length);
    return (flagged ? kFlaggedHeader : 1) + length + 1;
  };
  const uint64_t valueLength = entry.value.bytes.size();
  const uint64_t deadline = entry.value.hasDeadlineSlot ? kDeadlineBytes : 0;
  const uint64_t embedded = deadline + nameBytes(deadline > 0) + kFlaggedHeader + valueLength + 1;
  if (embedded <= kLargestEmbedding) return memory::Weight::of(embedded);
  return memory::Weight::of(deadline + memory::kPointer + nameBytes(true)) +
         memory::Weight::of(memory::separateString(valueLength));
}

void TableFields::file(Entry& entry, Millis deadline) {
  if (entry.value.deadline != kPersistent) deadlines_.erase(&entry);
  entry.value.deadline = deadline;
  if (deadline == kPersistent) return;
  entry.value.hasDeadlineSlot = true;
  deadlines_.insert(&entry);
}

}  // namespace kvlab
