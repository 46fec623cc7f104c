#pragma once

#include <set>

#include "base/buffer.hpp"
#include "base/memory.hpp"
#include "encodings/dict.hpp"
#include "types/hash_fields.hpp"

namespace kvlab {

// "hashtable": a dict, and beside it the fields that have a deadline, earliest first.
class TableFields final : public HashFields {
 public:
  // A copy of `fields`, with buckets for at least `capacity`.
  TableFields(Context& context, const HashFields& fields, size_t capacity);

  void reserve(size_t count) {
    dict_.reserve(count);
    dict_.finishRehash();
  }

  Bytes encoding() const override { return "hashtable"; }
  size_t size() const override { return dict_.size(); }
  uint64_t memory() const override;
  uint64_t allocated() const override;
  void addFigures(Description& description) const override { description.figures(dict_.table()); }
  Innards innards() const override { return {.table = &dict_.table()}; }
  std::unique_ptr<HashFields> clone() const override;

  std::optional<Field> find(Bytes name) const override;
  void forEachWhile(FunctionRef<bool(const Field&)> visit) const override;
  uint64_t scan(uint64_t cursor, Visitor visit) const override;
  Field random() const override { return fieldOf(dict_.random()); }

  bool set(Bytes name, Bytes value, FieldTtl ttl) override;
  bool erase(Bytes name) override;

  void setDeadline(Bytes name, std::optional<Millis> deadline) override;
  std::optional<Millis> nextDeadline() const override;
  size_t expire() override;

 private:
  static constexpr Millis kPersistent = 0;

  struct Payload {
    Buffer bytes;
    // No field's deadline is past 2^46, and a million fields should not take a word each for the flag.
    Millis deadline : 56 = kPersistent;
    // Room for a deadline, once made, stays until a new value clears the deadline.
    bool hasDeadlineSlot : 1 = false;
  };

  using Entry = Dict<Payload>::Entry;

  // Ties go by name: addresses would make the order differ from run to run.
  struct Earlier {
    bool operator()(const Entry* left, const Entry* right) const;
  };

  static Field fieldOf(const Entry& entry);
  static memory::Weight weigh(const Entry& entry);
  Context& context() const { return dict_.table().context(); }
  void file(Entry& entry, Millis deadline);

  Dict<Payload> dict_;
  std::set<const Entry*, Earlier> deadlines_;
  // What all entries weigh.
  memory::Weight entryBytes_;
};

}  // namespace kvlab
