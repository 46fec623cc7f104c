#pragma once

#include <string>

#include "base/text.hpp"

namespace kvlab {

enum class Escaping {
  // As redis-cli: every byte above 127 is \xNN.
  Bytewise,
  // Valid UTF-8 stays, except what steers a terminal or reorders text.
  Readable,
};

// In double quotes, spelt so that a script would read the same bytes back.
void appendQuoted(std::string& out, Bytes bytes, Escaping escaping);

// Readable, with no quotes around it and so none escaped: for showing, not for reading back.
void appendPrintable(std::string& out, Bytes bytes);

std::string printable(Bytes bytes);

}  // namespace kvlab
