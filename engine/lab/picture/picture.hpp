#pragma once

#include "lab/picture/witness.hpp"

// Values as they lie in their structures, in JSON that web/core/picture-types.ts describes. Whatever a
// value's size, a picture has a bounded one, and drawing it changes nothing.
namespace kvlab::picture {

struct Request {
  // Negative for that of the last command.
  int db;
  // Without one, the database's own table is drawn.
  std::optional<Bytes> key;
  bool large;
};

std::string draw(Server& server, const Witness& witness, Request request);

// For a value that is about to convert.
std::string drawPast(const KeyEntry& entry, Millis now);

// Its encoding, or for a HyperLogLog "sparse" or "dense".
Bytes formOf(const Value& value);

// While it lives, reading a structure is neither counted nor traced.
class Unseen {
 public:
  explicit Unseen(Context& context) : work_(context.work), saved_(context.work) { work_.trace = nullptr; }
  Unseen(const Unseen&) = delete;
  Unseen& operator=(const Unseen&) = delete;
  ~Unseen() { work_ = saved_; }

 private:
  WorkMeter& work_;
  WorkMeter saved_;
};

}  // namespace kvlab::picture
