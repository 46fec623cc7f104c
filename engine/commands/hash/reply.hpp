#pragma once

#include "protocol/reply_writer.hpp"
#include "types/hash_fields.hpp"

namespace kvlab::commands::hash {

inline void replyWithValue(ReplyWriter& reply, const std::optional<Field>& field) {
  if (field) {
    reply.bulk(field->value.text());
  } else {
    reply.null();
  }
}

}  // namespace kvlab::commands::hash
