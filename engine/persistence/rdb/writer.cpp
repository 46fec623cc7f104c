#include "persistence/rdb/writer.hpp"

#include "base/limits.hpp"
#include "encodings/little_endian.hpp"
#include "persistence/rdb/crc64.hpp"

namespace kvlab::rdb {

void Writer::raw(Bytes bytes) {
  // Doubling a buffer of a gigabyte would need more than the module's memory.
  constexpr size_t kLargeOutput = 64 * limits::kMegabyte;
  if (output_.size() + bytes.size() > kLargeOutput && output_.capacity() < expected_)
    output_.reserve(static_cast<size_t>(std::min<uint64_t>(expected_, output_.max_size())));
  output_ += bytes;
}

void Writer::fixed(uint64_t value, size_t width) {
  for (size_t index = 0; index < width; ++index) output_ += static_cast<char>(value >> (8 * index));
}

void Writer::number(uint64_t value) {
  if (value < kLength14) {
    fixed(value, 1);
  } else if (value >> 14 == 0) {
    fixed(std::byteswap(static_cast<uint16_t>(kLength14 << 8 | value)), 2);
  } else if (value <= UINT32_MAX) {
    fixed(kLength32, 1);
    fixed(std::byteswap(static_cast<uint32_t>(value)), 4);
  } else {
    fixed(kLength64, 1);
    fixed(std::byteswap(value), 8);
  }
}

void Writer::string(const Element& element) {
  constexpr size_t kLongestUncompressed = 20;
  constexpr size_t kLeastSaving = 4;
  if (const auto integer = element.integer()) {
    const auto bits = static_cast<uint64_t>(*integer);
    for (size_t choice = 0; kIntegerString + choice < kCompressedString; ++choice) {
      const size_t width = size_t{1} << choice;
      if (signExtend(bits, 8 * width) != *integer) continue;
      fixed(kIntegerString + choice, 1);
      fixed(bits, width);
      return;
    }
  }
  const Bytes text = element.text();
  if (text.size() > kLongestUncompressed && context_.settings.rdbCompression != 0) {
    context_.work.arithmetic += text.size();
    if (const auto compressed = compressor_.compress(text, text.size() - kLeastSaving)) {
      fixed(kCompressedString, 1);
      number(compressed->size());
      number(text.size());
      raw(*compressed);
      return;
    }
  }
  number(text.size());
  raw(text);
}

std::string Writer::finish() {
  fixed(crc64(output_), kChecksumBytes);
  return std::move(output_);
}

}  // namespace kvlab::rdb
