#pragma once

#include "runtime/args.hpp"

namespace kvlab {

// The arguments of LMPOP and ZMPOP: numkeys key [key ...] <first|last> [COUNT count]. Their blocking forms
// have a timeout before these, but check it after them.
struct MultiPop {
  Argv keys;
  // The first of the two words was given: LEFT or MIN.
  bool fromFirst = true;
  int64_t count = 1;

  // Takes all the arguments that remain.
  static MultiPop take(Args& args, Bytes firstWord, Bytes lastWord);
};

}  // namespace kvlab
