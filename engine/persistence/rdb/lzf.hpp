#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

// LZF is a series of two kinds of item, told apart by the three high bits of the first byte:
//
//   000nnnnn | n + 1 bytes                   as they are
//   lllddddd | [more l, if 7] | dddddddd     a copy of l + 2 bytes from d + 1 bytes back
namespace kvlab::rdb {

// Finds the same matches as Redis's compressor, so that compressed sizes agree.
class LzfCompressor {
 public:
  // Returns nullopt if the result might not fit in `room` bytes. The view is valid until the next call.
  std::optional<Bytes> compress(Bytes input, size_t room);

 private:
  // Records the position of the three bytes at `position`, and returns the previous position whose three
  // bytes had the same hash, or 0 if there is none.
  size_t exchangeLastPosition(Bytes input, size_t position);
  void putLiterals(Bytes literals);
  void putCopy(size_t distance, size_t length);

  // Positions keep growing from one input to the next, so the table need not be cleared.
  struct Table {
    // Indexed by hash.
    std::vector<uint32_t> lastPositions;
    uint32_t inputEnd = 0;
  };
  // All compressors share one, since to make it takes far longer than a small DUMP.
  static Table& sharedTable();

  Table& table_ = sharedTable();
  uint32_t inputStart_ = 0;
  std::string output_;
};

// Returns nullopt unless the input expands to exactly `length` bytes, and allocates only after checking that.
std::optional<std::string> lzfDecompress(Bytes input, size_t length);

}  // namespace kvlab::rdb
