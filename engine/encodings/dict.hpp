#pragma once

#include <iterator>
#include <new>

#include "encodings/hash_table.hpp"

namespace kvlab {

// For a Dict that is a set.
struct NoPayload {};

// A map from bytes to `Payload`, on a HashTable. An entry keeps its address until it is erased.
template <typename Payload>
class Dict {
 public:
  struct Entry : HashNode {
    [[no_unique_address]] Payload value{};

    Bytes key() const { return {reinterpret_cast<const char*>(this + 1), keyLength}; }
  };

  explicit Dict(Context& context) : table_(context, sizeof(Entry)) {}
  Dict(const Dict&) = delete;
  Dict& operator=(const Dict&) = delete;
  ~Dict() { clear(); }

  size_t size() const { return table_.size(); }
  bool empty() const { return size() == 0; }
  const HashTable& table() const { return table_; }

  Entry* find(Bytes key) const { return entryOf(table_.find(key, table_.hashOf(key))); }
  // Finds without moving a rehash on.
  Entry* peek(Bytes key) const { return entryOf(table_.peek(key, table_.hashOf(key))); }

  struct Insertion {
    Entry& entry;
    bool added;
  };

  // Finds the key, or adds it with an empty payload.
  Insertion insert(Bytes key) {
    const uint32_t hash = table_.hashOf(key);
    if (HashNode* found = table_.find(key, hash)) return {*entryOf(found), false};
    table_.growIfFull();
    auto* entry = new (::operator new(sizeof(Entry) + key.size())) Entry;
    entry->hash = hash;
    entry->keyLength = static_cast<uint32_t>(key.size());
    std::ranges::copy(key, reinterpret_cast<char*>(entry + 1));
    table_.link(entry);
    return {*entry, true};
  }

  bool erase(Bytes key) {
    return erase(key, [](Entry& /*entry*/) {});
  }

  // Shows the entry for the last time, if there is one.
  bool erase(Bytes key, FunctionRef<void(Entry&)> beforeFreeing) {
    HashNode* node = table_.unlink(key);
    if (!node) return false;
    beforeFreeing(*entryOf(node));
    destroy(node);
    return true;
  }

  void clear() {
    table_.drain([](HashNode* node) { destroy(node); });
  }

  void reserve(size_t count) { table_.reserve(count); }
  void finishRehash() { table_.finishRehash(); }

  // The dict must not be empty.
  Entry& random() const { return *entryOf(table_.random()); }

  // See HashTable::scan. `visit` must leave this dict alone.
  uint64_t scan(uint64_t cursor, FunctionRef<void(Entry&)> visit) const {
    return table_.scan(cursor, [&](HashNode* node) { visit(*entryOf(node)); });
  }

  // For range-for; see HashTable::Walk for what the loop may do.
  class Iterator {
   public:
    explicit Iterator(const HashTable& table) : walk_(table), node_(walk_.next()) {}
    Entry& operator*() const { return *entryOf(node_); }
    void operator++() { node_ = walk_.next(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return node_ == nullptr; }

   private:
    HashTable::Walk walk_;
    HashNode* node_;
  };

  Iterator begin() const { return Iterator(table_); }
  std::default_sentinel_t end() const { return {}; }

 private:
  static Entry* entryOf(HashNode* node) { return static_cast<Entry*>(node); }

  static void destroy(HashNode* node) {
    Entry* entry = entryOf(node);
    entry->~Entry();
    ::operator delete(entry);
  }

  HashTable table_;
};

}  // namespace kvlab
