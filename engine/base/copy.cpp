#include <cstring>

#include "base/text.hpp"

namespace kvlab {
namespace {

// Any length from one `Word` to two.
template <typename Word>
void copyEnds(const char* from, size_t size, char* out) {
  std::memcpy(out, from, sizeof(Word));
  std::memcpy(out + size - sizeof(Word), from + size - sizeof(Word), sizeof(Word));
}

}  // namespace

char* copyBytes(Bytes bytes, char* out) {
  const char* from = std::to_address(bytes.begin());
  const size_t size = bytes.size();
  if (size > 2 * sizeof(uint64_t)) {
    std::memcpy(out, from, size);
  } else if (size >= sizeof(uint64_t)) {
    copyEnds<uint64_t>(from, size, out);
  } else if (size >= sizeof(uint32_t)) {
    copyEnds<uint32_t>(from, size, out);
  } else if (size >= sizeof(uint16_t)) {
    copyEnds<uint16_t>(from, size, out);
  } else if (size == 1) {
    *out = *from;
  }
  return out + size;
}

char* extend(std::string& text, size_t count) {
  const size_t size = text.size();
  text.resize_and_overwrite(size + count, [](char* /*data*/, size_t length) { return length; });
  return text.data() + size;
}

}  // namespace kvlab
