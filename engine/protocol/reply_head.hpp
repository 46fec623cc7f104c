#pragma once

#include "base/numbers.hpp"

namespace kvlab {

// The first line of a reply that the engine itself wrote, and that is therefore whole and well formed.
struct ReplyHead {
  char type;
  Bytes line;

  // Of a string or an aggregate; negative for RESP2's nulls.
  int64_t length() const { return parseInteger(line).value_or(0); }
  bool isAggregate() const { return Bytes("*~%>").contains(type) && length() >= 0; }
  bool isString() const { return (type == '$' || type == '=') && length() >= 0; }
};

inline ReplyHead takeHead(Bytes& resp) {
  const Bytes line = resp.substr(0, resp.find("\r\n"));
  resp.remove_prefix(line.size() + 2);
  return {line[0], line.substr(1)};
}

inline Bytes takeString(Bytes& resp, const ReplyHead& head) {
  const Bytes bytes = resp.substr(0, static_cast<size_t>(head.length()));
  resp.remove_prefix(bytes.size() + 2);
  return bytes;
}

}  // namespace kvlab
