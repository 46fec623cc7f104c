#include "persistence/rdb/lzf.hpp"

#include <utility>

#include "encodings/little_endian.hpp"

namespace kvlab::rdb {
namespace {

constexpr size_t kLongestLiteral = 32;
constexpr size_t kShortestCopy = 3;
constexpr size_t kLongestCopy = 264;
constexpr size_t kFarthestCopy = 8192;
// This value in the three length bits means that another length byte follows.
constexpr size_t kLongCopy = 7;

size_t repeatLength(Bytes input, size_t earlier, size_t position) {
  // Redis's compressor compares this many bytes in one unrolled step if it can. Otherwise it never matches
  // the last two bytes of the input.
  constexpr size_t kStride = 19;
  const size_t rest = input.size() - position;
  const size_t most = std::clamp(rest - 2, rest >= kStride ? kStride : kShortestCopy, kLongestCopy);
  size_t length = 0;
  while (length < most && input[earlier + length] == input[position + length]) ++length;
  return length;
}

// Returns the decompressed length, or nullopt if the input is malformed. Also writes the bytes, unless `out`
// is null.
std::optional<uint64_t> expand(Bytes input, char* out) {
  uint64_t length = 0;
  const auto take = [&] {
    const auto byte = static_cast<uint8_t>(input[0]);
    input.remove_prefix(1);
    return size_t{byte};
  };
  while (!input.empty()) {
    const size_t head = take();
    if (head < kLongestLiteral) {
      if (input.size() <= head) return std::nullopt;
      if (out) out = std::ranges::copy(input.substr(0, head + 1), out).out;
      input.remove_prefix(head + 1);
      length += head + 1;
      continue;
    }
    const bool isLong = head >> 5 == kLongCopy;
    if (input.size() < (isLong ? 2U : 1U)) return std::nullopt;
    const size_t count = (head >> 5) + (isLong ? take() : 0) + 2;
    const size_t distance = ((head & 0x1F) << 8 | take()) + 1;
    if (distance > length) return std::nullopt;
    // Byte by byte, as a copy may read what it has just written.
    for (size_t index = 0; out && index < count; ++index, ++out) *out = *(out - distance);
    length += count;
  }
  return length;
}

}  // namespace

LzfCompressor::Table& LzfCompressor::sharedTable() {
  static Table table;
  return table;
}

std::optional<Bytes> LzfCompressor::compress(Bytes input, size_t room) {
  if (table_.lastPositions.empty() || input.size() > UINT32_MAX - table_.inputEnd) {
    table_.lastPositions.assign(size_t{1} << 16, 0);
    table_.inputEnd = 0;
  }
  inputStart_ = std::exchange(table_.inputEnd, table_.inputEnd + static_cast<uint32_t>(input.size()));
  output_.clear();

  size_t written = 0;
  for (size_t position = 0; position + kShortestCopy <= input.size();) {
    const size_t earlier = exchangeLastPosition(input, position);
    const size_t length =
        earlier > 0 && position - earlier <= kFarthestCopy ? repeatLength(input, earlier, position) : 0;
    if (length < kShortestCopy) {
      ++position;
      continue;
    }
    putLiterals(input.substr(written, position - written));
    putCopy(position - earlier, length);
    written = position += length;
    if (position + kShortestCopy > input.size()) break;
    exchangeLastPosition(input, position - 2);
    exchangeLastPosition(input, position - 1);
  }
  // Redis gives up unless the bytes that it has not searched, at most two, would fit in any case.
  const size_t unsearched = std::min<size_t>(input.size() - written, 2);
  const size_t literals = input.size() - written - unsearched;
  if (output_.size() + literals + literals / kLongestLiteral + 4 > room) return std::nullopt;
  putLiterals(input.substr(written));
  return output_;
}

size_t LzfCompressor::exchangeLastPosition(Bytes input, size_t position) {
  const uint64_t triple = readBigEndian(&input[position], kShortestCopy);
  uint32_t& slot = table_.lastPositions[static_cast<uint16_t>((triple >> 8) - triple * 5)];
  const uint32_t last = std::exchange(slot, inputStart_ + static_cast<uint32_t>(position));
  return last > inputStart_ ? last - inputStart_ : 0;
}

void LzfCompressor::putLiterals(Bytes literals) {
  for (size_t start = 0; start < literals.size(); start += kLongestLiteral) {
    const Bytes run = literals.substr(start, kLongestLiteral);
    output_ += static_cast<char>(run.size() - 1);
    output_ += run;
  }
}

void LzfCompressor::putCopy(size_t distance, size_t length) {
  output_ += static_cast<char>(std::min(length - 2, kLongCopy) << 5 | (distance - 1) >> 8);
  if (length - 2 >= kLongCopy) output_ += static_cast<char>(length - 2 - kLongCopy);
  output_ += static_cast<char>(distance - 1);
}

std::optional<std::string> lzfDecompress(Bytes input, size_t length) {
  if (expand(input, nullptr) != length) return std::nullopt;
  std::string output(length, '\0');
  expand(input, output.data());
  return output;
}

}  // namespace kvlab::rdb
