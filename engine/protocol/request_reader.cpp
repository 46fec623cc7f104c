#include "protocol/request_reader.hpp"

#include <limits>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "protocol/words.hpp"

namespace kvlab {
namespace {

constexpr size_t kLongestLine = size_t{64} * 1024;

[[noreturn]] void failProtocol(Bytes cause) { fail({"ERR Protocol error: ", cause}); }

}  // namespace

void RequestReader::append(Bytes bytes) {
  buffer_.erase(0, commandStart_);
  position_ -= commandStart_;
  commandStart_ = 0;
  if (buffer_.empty() && buffer_.capacity() > kLongestLine) buffer_.shrink_to_fit();
  buffer_ += bytes;
}

Argv RequestReader::next(int64_t maxBulkLength) {
  argv_.clear();
  // Blank lines and empty arrays are no commands.
  while (argv_.empty() && commandStart_ < buffer_.size()) {
    if (!(buffer_[commandStart_] == '*' ? readArray(maxBulkLength) : readInline())) break;
    commandStart_ = position_;
  }
  return argv_;
}

bool RequestReader::readInline() {
  const size_t end = buffer_.find('\n', commandStart_);
  if (end == std::string::npos) {
    if (bufferedBytes() > kLongestLine) failProtocol("too big inline request");
    return false;
  }
  auto words = splitWords(untilNul(Bytes(buffer_).substr(commandStart_, end - commandStart_)));
  if (!words) failProtocol("unbalanced quotes in request");
  inlineWords_ = *std::move(words);
  argv_.assign(inlineWords_.begin(), inlineWords_.end());
  position_ = end + 1;
  return true;
}

bool RequestReader::readArray(int64_t maxBulkLength) {
  if (position_ == commandStart_) {
    const auto [size, count] = peekHeader("too big mbulk count string");
    if (size == 0) return false;
    if (!count || *count > std::numeric_limits<int32_t>::max()) failProtocol("invalid multibulk length");
    missingArguments_ = *count;
    slices_.clear();
    position_ += size;
  }
  for (; missingArguments_ > 0; --missingArguments_) {
    static_assert(limits::kWords == 5'000'000);
    if (slices_.size() == limits::kWords) failProtocol("kvlab takes at most 5000000 words in a command");
    const auto [size, length] = peekHeader("too big bulk count string");
    if (size == 0) return false;
    if (buffer_[position_] != '$')
      failProtocol(concat({"expected '$', got '", Bytes(&buffer_[position_], 1), "'"}));
    if (!length || *length < 0 || *length > maxBulkLength) failProtocol("invalid bulk length");
    const size_t start = position_ + size;
    if (buffer_.size() - start < static_cast<uint64_t>(*length) + 2) return false;
    slices_.push_back({start - commandStart_, static_cast<size_t>(*length)});
    position_ = start + slices_.back().length + 2;
  }
  for (const Slice slice : slices_) argv_.emplace_back(&buffer_[commandStart_ + slice.offset], slice.length);
  return true;
}

[[gnu::always_inline]] inline RequestReader::Header RequestReader::peekHeader(Bytes tooLong) const {
  // Nearly all have one digit or two.
  const char* line = buffer_.c_str() + position_;
  if (buffer_.size() - position_ > 4 && line[0] != '\r' && line[1] != '0' && isDigit(line[1])) {
    if (line[2] == '\r') return {4, line[1] - '0'};
    if (isDigit(line[2]) && line[3] == '\r') return {5, 10 * (line[1] - '0') + (line[2] - '0')};
  }
  return peekOddHeader(tooLong);
}

[[gnu::noinline]] RequestReader::Header RequestReader::peekOddHeader(Bytes tooLong) const {
  const Bytes rest = Bytes(buffer_).substr(position_);
  const size_t end = rest.find('\r');
  if (end == Bytes::npos && rest.size() > kLongestLine) failProtocol(tooLong);
  if (end == Bytes::npos || end + 1 == rest.size()) return {};
  return {end + 2, end == 0 ? std::nullopt : parseInteger(rest.substr(1, end - 1))};
}

}  // namespace kvlab
