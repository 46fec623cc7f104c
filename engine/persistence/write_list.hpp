#pragma once

#include <string>
#include <vector>

#include "runtime/effect.hpp"

namespace kvlab {

// Counts clients' writes, and keeps the first 100 bytes of the first ten, to show what a failure lost.
class WriteList {
 public:
  struct Write {
    int db;
    std::vector<std::string> words;
    bool isCut = false;
  };

  uint64_t count() const { return count_; }
  const std::vector<Write>& first() const { return first_; }

  void add(const Effect& effect) {
    if (effect.kind == Effect::Kind::Write && count_++ == first_.size() && first_.size() < kKept)
      keep(effect);
  }

  void add(const WriteList& later) {
    for (const Write& write : later.first_) {
      if (count_++ == first_.size() && first_.size() < kKept) first_.push_back(write);
    }
    count_ += later.count_ - later.first_.size();
  }

  void dropLast(uint64_t count) {
    count_ -= std::min(count, count_);
    first_.resize(static_cast<size_t>(std::min<uint64_t>(first_.size(), count_)));
  }

 private:
  static constexpr size_t kKept = 10;
  static constexpr size_t kKeptBytes = 100;

  void keep(const Effect& effect) {
    Write& write = first_.emplace_back(effect.db);
    size_t room = kKeptBytes;
    for (const Bytes word : effect.argv) {
      write.isCut = word.size() >= room;
      write.words.emplace_back(write.isCut ? word.substr(0, characterStart(word, room)) : word);
      if (write.isCut) return;
      room -= word.size() + 1;
    }
  }

  uint64_t count_ = 0;
  std::vector<Write> first_;
};

}  // namespace kvlab
