#pragma once

#include <cstdint>

#include "base/buffer.hpp"
#include "base/trace.hpp"
#include "encodings/element.hpp"

namespace kvlab {

// Elements packed end to end in one allocation, byte for byte as Redis packs them:
//
//   total bytes (4) | count (2) | entry … | 0xFF        entry: tag and length | data | own size, backwards
//
// Arriving at an entry counts as a visit. A change invalidates elements, and the offsets after it; an element
// that is being written must not be borrowed from this same listpack.
class Listpack {
 public:
  // Where an entry starts.
  using Offset = uint32_t;
  static constexpr Offset kNone = 0;
  // Of the first entry, if there is one.
  static constexpr Offset kFirst = 6;
  static constexpr size_t kEmptyBytes = 7;

  explicit Listpack(WorkMeter& work);
  // From bytes that may be anything; nothing if they are no listpack. Each entry gets its shortest form.
  static std::optional<Listpack> parse(WorkMeter& work, Bytes bytes);

  size_t size() const { return count_; }
  bool empty() const { return count_ == 0; }
  Bytes bytes() const { return buffer_.view(); }
  // Its positions are bytes.
  const TraceTag& tag() const { return tag_; }

  // Each gives kNone past either end.
  Offset first() const;
  Offset last() const;
  Offset next(Offset offset) const;
  Offset previous(Offset offset) const;
  // A negative index counts from the end. Walks from the nearer end.
  Offset seek(int64_t index) const;

  Element get(Offset offset) const;
  // Compares every `stride`-th entry, starting with the first.
  Offset find(Bytes wanted, size_t stride = 1) const;

  // Inserts before `offset`, or at the end for kNone. Returns where the new entry is.
  Offset insert(Offset offset, const Element& element);
  Offset append(const Element& element) { return insert(kNone, element); }
  void replace(Offset offset, const Element& element);
  // Removes up to `count` entries. Returns the entry that followed them.
  Offset erase(Offset offset, size_t count = 1);

  // Moves the entries from `offset` on into a new listpack.
  Listpack splitOff(Offset offset);
  void appendAll(const Listpack& other);

  static size_t entryBytes(const Element& element);

 private:
  static constexpr Offset kHeaderBytes = kFirst;

  Offset terminator() const { return static_cast<Offset>(buffer_.size() - 1); }
  Offset after(Offset offset) const;
  Offset arriveAt(Offset offset) const;
  void write(Offset offset, size_t replacedBytes, const Element& element);
  char* splice(Offset offset, size_t removed, size_t added);
  void updateHeader();

  WorkMeter* work_;
  Buffer buffer_;
  uint32_t count_ = 0;
  TraceTag tag_;
};

}  // namespace kvlab
