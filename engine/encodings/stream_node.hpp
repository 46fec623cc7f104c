#pragma once

#include <span>

#include "base/function_ref.hpp"
#include "encodings/listpack.hpp"
#include "encodings/radix_tree.hpp"
#include "encodings/stream_id.hpp"

namespace kvlab {

// Field, value, field, value…
using StreamFields = std::span<const Bytes>;

class StreamNode;

// A view of one entry, valid until its node changes.
struct StreamEntry {
  const StreamNode* node;
  StreamId id;
  size_t fieldCount;
  bool isDeleted;
  bool hasMasterFields;
  Listpack::Offset flagsAt;
  Listpack::Offset contentAt;

  // Each field, then its value.
  void forEachWord(FunctionRef<void(Bytes)> visit) const;
};

// A run of a stream's entries in one listpack, byte for byte as Redis lays it out:
//
//   master entry:  live | deleted | field count | field … | 0
//   entry:         flags | ms - master's | seq - master's | field count | field | value … | elements before
//
// An entry with the master's fields leaves out them and their count. A deleted entry stays, marked in its
// flags, until the whole node goes.
class StreamNode {
 public:
  // Empty; the id and the fields are those of the entry that will come first.
  StreamNode(WorkMeter& work, StreamId masterId, StreamFields fields);

  // Null unless the listpack is laid out as above, with counts that agree and live ids that rise.
  static std::unique_ptr<StreamNode> parse(StreamId masterId, Listpack pack);

  StreamId masterId() const { return masterId_; }
  StreamId::Spelling key() const { return masterId_.key(); }
  size_t liveCount() const { return live_; }
  size_t deletedCount() const { return deleted_; }
  Bytes bytes() const { return pack_.bytes(); }
  const TraceTag& tag() const { return pack_.tag(); }
  // Even if that entry is deleted.
  StreamId lastId() const;

  void append(StreamId id, StreamFields fields);

  // Visits deleted entries too. Stops, and returns false, when `visit` does.
  bool walk(Order order, FunctionRef<bool(const StreamEntry&)> visit) const;

  enum class Verdict { Delete, Keep, Stop };
  // Asks about each live entry, oldest first. Returns how many it deleted.
  size_t deleteWhere(FunctionRef<Verdict(StreamId)> judge);

 private:
  friend struct StreamEntry;

  StreamNode(StreamId masterId, Listpack pack) : pack_(std::move(pack)), masterId_(masterId) {}

  StreamEntry entryAt(Listpack::Offset flagsAt) const;
  int64_t integerAt(Listpack::Offset offset) const { return *pack_.get(offset).integer(); }
  bool matchesMaster(StreamFields fields) const;
  void writeCounts();

  Listpack pack_;
  StreamId masterId_;
  uint32_t live_ = 0;
  uint32_t deleted_ = 0;
  uint32_t masterFieldCount_ = 0;
  Listpack::Offset masterFieldsAt_ = Listpack::kNone;
  Listpack::Offset masterEndAt_ = Listpack::kNone;
};

}  // namespace kvlab
