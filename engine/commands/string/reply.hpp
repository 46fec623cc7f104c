#pragma once

#include "runtime/call.hpp"
#include "types/string.hpp"

namespace kvlab::commands::string {

inline void replyWithString(Call& call, const String* value) {
  if (value) {
    call.reply.bulk(value->get().text());
  } else {
    call.reply.null();
  }
}

}  // namespace kvlab::commands::string
