#pragma once

#include <cstdint>
#include <optional>

#include "base/buffer.hpp"
#include "base/trace.hpp"

namespace kvlab {

// Sorted integers of one width, byte for byte as Redis keeps them:
//
//   width (4) | count (4) | integer …
//
// The width is 2, 4 or 8 bytes: that of the widest integer that it has ever held.
class Intset {
 public:
  explicit Intset(WorkMeter& work);
  // From bytes that may be anything; nothing if they are no intset.
  static std::optional<Intset> parse(WorkMeter& work, Bytes bytes);

  size_t size() const { return (buffer_.size() - kHeaderBytes) / width(); }
  size_t width() const { return static_cast<size_t>(bytes()[0]); }
  Bytes bytes() const { return buffer_.view(); }
  // Its positions are indexes.
  const TraceTag& tag() const { return tag_; }

  // Counts as a visit.
  int64_t at(size_t index) const;
  bool contains(int64_t value) const { return search(value).found; }

  // Each is false if it changed nothing.
  bool insert(int64_t value);
  bool erase(int64_t value);

 private:
  static constexpr size_t kHeaderBytes = 8;

  struct Position {
    size_t index;
    bool found;
  };

  Position search(int64_t value) const;
  void widen(size_t newWidth);
  char* splice(size_t index, size_t removed, size_t added);

  WorkMeter* work_;
  Buffer buffer_;
  TraceTag tag_;
};

}  // namespace kvlab
