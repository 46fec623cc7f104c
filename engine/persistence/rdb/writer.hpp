#pragma once

#include "base/context.hpp"
#include "encodings/element.hpp"
#include "persistence/rdb/format.hpp"
#include "persistence/rdb/lzf.hpp"

namespace kvlab::rdb {

// Writes the format's numbers and strings.
class Writer {
 public:
  explicit Writer(Context& context) : context_(context) {}

  size_t size() const { return output_.size(); }

  void raw(Bytes bytes) { output_ += bytes; }
  void type(StoredType type) { output_ += static_cast<char>(type); }
  void opcode(Opcode opcode) { output_ += static_cast<char>(opcode); }
  // Low bytes first.
  void fixed(uint64_t value, size_t width);
  void time(Millis moment) { fixed(static_cast<uint64_t>(moment), 8); }
  // In as few bytes as it takes.
  void number(uint64_t value);
  // As an integer or compressed, where that is shorter.
  void string(const Element& element);

  // All that was written, and its checksum.
  std::string seal();

 private:
  Context& context_;
  LzfCompressor compressor_;
  std::string output_;
};

}  // namespace kvlab::rdb
