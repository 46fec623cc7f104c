#pragma once

#include <vector>

#include "lab/report/key_info.hpp"

namespace kvlab {

struct Page {
  size_t offset = 0;
  size_t limit = 0;
};

// Pages through a key's contents. A hash table reaches an offset only by a walk from its start, so for a
// reader who goes on from page to page it reads ahead, by a share of the way come so far.
class ValueBrowser {
 public:
  // The key, its structure and a page of its contents. `changes` counts the server's changes to values.
  void writePage(JsonWriter& json, const Database& db, Bytes key, Page page, uint64_t changes, Millis now);

 private:
  std::span<const Description::Item> itemsOn(const Value& value, Page page);

  // Which value was read, and in which state.
  std::tuple<const Value*, uint64_t, uint64_t> source_;
  Description read_;
  size_t nextOffset_ = 0;
};

// Pages through the keys that fit a pattern. The list is kept until a key comes or goes, so that scrolling
// through a million costs a page at a time.
class KeyBrowser {
 public:
  // With `locate`, it also tells where that key stands among those that fit.
  void writePage(JsonWriter& json, const Database& db, Bytes pattern, Page page, std::optional<Bytes> locate,
                 Millis now);

 private:
  void refresh(const Database& db, Bytes pattern);

  const Database* db_ = nullptr;
  uint64_t version_ = 0;
  std::string pattern_;
  std::vector<const KeyEntry*> matches_;
};

}  // namespace kvlab
