#pragma once

#include "base/time.hpp"
#include "runtime/command_spec.hpp"

namespace kvlab {

// CLIENT PAUSE.
class Pause {
 public:
  enum class Scope { Writes, All };

  Millis end() const { return end_; }

  bool holdsBack(Flag flags, Millis now) const {
    return now < end_ && (scope_ == Scope::All || hasAny(flags, Flag::Write | Flag::MayReplicate));
  }

  // A pause that is under way can only get longer and stricter.
  void begin(Scope scope, Millis end, Millis now) {
    scope_ = now < end_ ? std::max(scope_, scope) : scope;
    end_ = std::max(end_, end);
  }

 private:
  Scope scope_ = Scope::Writes;
  Millis end_ = 0;
};

}  // namespace kvlab
