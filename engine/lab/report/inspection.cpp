#include "lab/report/inspection.hpp"

#include <utility>

#include "base/glob.hpp"
#include "protocol/printable.hpp"

namespace kvlab {
namespace {

// Sorting more would hold the worker up each time a key comes or goes.
constexpr size_t kMostSortedKeys = 50'000;

std::string shownText(Bytes bytes) {
  if (bytes.size() <= Description::kShownBytes) return printable(bytes);
  // The last character may have been cut in two, so it is left out.
  constexpr size_t kLongestCharacter = 4;
  return printable(bytes.substr(0, characterStart(bytes, bytes.size() - kLongestCharacter))) + "…";
}

}  // namespace

std::span<const Description::Item> ValueBrowser::itemsOn(const Value& value, Page page) {
  const bool goesOn = std::exchange(nextOffset_, page.offset + page.limit) == page.offset;
  const size_t skipped = page.offset - read_.offset;
  if (!goesOn || page.offset < read_.offset || skipped > read_.limit || page.limit > read_.limit - skipped) {
    constexpr size_t kShareReadAhead = 4;
    read_ = {};
    read_.offset = page.offset;
    read_.limit = std::max(page.limit, goesOn ? page.offset / kShareReadAhead : 0);
    read_.total = value.length();
    value.describe(read_);
  }
  const auto rest = std::span(read_.items).subspan(std::min(page.offset - read_.offset, read_.items.size()));
  return rest.first(std::min(page.limit, rest.size()));
}

void ValueBrowser::writePage(JsonWriter& json, const Database& db, Bytes key, Page page, uint64_t changes,
                             Millis now) {
  const KeyEntry* entry = db.peek(key);
  const Value* value = entry ? entry->value.value.get() : nullptr;
  const std::tuple source(value, db.membershipVersion(), changes);
  if (std::exchange(source_, source) != source) read_ = {};
  const auto shown = value ? itemsOn(*value, page) : std::span<const Description::Item>();
  // With no room for items, it takes the figures alone. A mere read can change those, by rehashing.
  Description description;
  if (value) {
    description.total = value->length();
    value->describe(description);
  }

  const auto object = json.object();
  KeyInfo(db, key, now).writeFields(json);
  {
    const auto layout = json.key("layout").object();
    for (const auto& [name, value] : description.layout) json.field(name, value);
  }
  json.field("total", description.total);
  json.field("offset", page.offset);
  const auto items = json.key("items").array();
  for (const Description::Item& item : shown) {
    const auto fields = json.object();
    json.field("name", shownText(item.name));
    json.field("value", shownText(item.value));
    json.field("ttlMs", timeLeft(item.deadline, now));
    if (item.deadline && isPast(*item.deadline, now)) json.field("expired", true);
  }
}

void KeyBrowser::writePage(JsonWriter& json, const Database& db, Bytes pattern, Page page,
                           std::optional<Bytes> locate, Millis now) {
  if (&db != db_ || db.membershipVersion() != version_ || pattern != pattern_) refresh(db, pattern);
  const auto object = json.object();
  json.field("total", db.size());
  json.field("bytes", db.memory());
  json.field("matched", matches_.size());
  json.field("sorted", matches_.size() <= kMostSortedKeys);
  json.field("offset", page.offset);
  if (locate) {
    const auto found = std::ranges::find(matches_, db.peek(*locate));
    json.field("located", found == matches_.end() ? std::nullopt : std::optional(found - matches_.begin()));
  }
  const auto keys = json.key("keys").array();
  for (size_t index = page.offset; index < matches_.size() && index - page.offset < page.limit; ++index) {
    const auto info = json.object();
    const Record& record = matches_[index]->value;
    KeyInfo(db, matches_[index]->key(), now).writeFields(json);
    json.field("fullTtlMs", record.hasDeadline() ? std::optional(record.fullTtl) : std::nullopt);
    json.field("fieldTtlMs", timeLeft(record.value->nextFieldDeadline(), now));
  }
}

void KeyBrowser::refresh(const Database& db, Bytes pattern) {
  db_ = &db;
  version_ = db.membershipVersion();
  pattern_ = pattern;
  matches_.clear();
  for (const KeyEntry& entry : db.keys()) {
    if (keyPatternMatches(pattern, entry.key())) matches_.push_back(&entry);
  }
  if (matches_.size() <= kMostSortedKeys) std::ranges::stable_sort(matches_, {}, &KeyEntry::key);
}

}  // namespace kvlab
