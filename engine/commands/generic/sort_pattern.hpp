#pragma once

#include <optional>
#include <string>

#include "runtime/call.hpp"

namespace kvlab::commands::generic {

// The argument of SORT's BY or GET. "#" is the element itself; in "weight:*" the element takes the place of
// the first star, to name a string; "user:*->age" names a field of a hash in the same way.
class SortPattern {
 public:
  explicit SortPattern(Bytes pattern);

  bool namesKeys() const { return star_ != Bytes::npos; }
  // Nothing if what it names is absent or of another type.
  std::optional<std::string> lookUp(Call& call, Bytes element) const;

 private:
  Bytes key_;
  size_t star_;
  std::optional<Bytes> field_;
};

}  // namespace kvlab::commands::generic
