#pragma once

#include <optional>

#include "base/numbers.hpp"

namespace kvlab {

// What a collection holds: borrowed bytes, or an integer that stands for its own digits.
class Element {
 public:
  Element(Bytes text) : text_(text) {}
  explicit Element(int64_t integer) : integer_(integer), isInteger_(true) {}

  // An integer's digits live in the element, so keep it while the view is in use.
  Bytes text() const [[clang::lifetimebound]] {
    if (!isInteger_) return text_;
    digits_ = Decimal(integer_);
    return digits_.view();
  }

  // Also for text that spells one.
  std::optional<int64_t> integer() const { return isInteger_ ? integer_ : parseInteger(text_); }

  bool isStoredAsInteger() const { return isInteger_; }

 private:
  Bytes text_;
  int64_t integer_ = 0;
  bool isInteger_ = false;
  mutable Decimal digits_;
};

// Tells the elements that equal some bytes, without printing the integers among them.
class ElementMatcher {
 public:
  explicit ElementMatcher(Bytes wanted) : text_(wanted), integer_(parseInteger(wanted)) {}

  bool operator()(const Element& element) const {
    return element.isStoredAsInteger() ? element.integer() == integer_ : sameBytes(element.text(), text_);
  }

 private:
  Bytes text_;
  std::optional<int64_t> integer_;
};

}  // namespace kvlab
