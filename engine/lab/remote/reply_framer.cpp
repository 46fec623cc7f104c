#include "lab/remote/reply_framer.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace kvlab {
namespace {

constexpr Bytes kScalarTypes = "+-:,(#_";
constexpr Bytes kStringTypes = "$=";
constexpr Bytes kAggregateTypes = "*~%>";

constexpr Bytes kNotResp = "its answer is not RESP as redis-cli reads it";
constexpr Bytes kTooLong = "a reply is over the limit of 513 MB";
constexpr Bytes kTooDeep = "a reply is nested more than 1,000 deep";
static_assert(limits::kReplyBytes == 513 * limits::kMegabyte && limits::kLuaNesting == 1000);

// RESP2's nulls have the length -1, and a verbatim string begins with its format, such as "txt:".
int64_t leastLength(char type) {
  if (type == '=') return 4;
  return type == '$' || type == '*' ? -1 : 0;
}

}  // namespace

std::vector<size_t> ReplyFramer::feed(Bytes bytes) {
  while (!bytes.empty() && fault_.empty()) {
    if (bytesToSkip_ == 0) {
      readHead(bytes);
    } else {
      const size_t skipped = std::min(bytesToSkip_, bytes.size());
      bytes.remove_prefix(skipped);
      replyLength_ += skipped;
      bytesToSkip_ -= skipped;
      if (bytesToSkip_ == 0) endValue();
    }
    if (replyLength_ + bytesToSkip_ > limits::kReplyBytes) fault_ = kTooLong;
  }
  return std::exchange(completed_, {});
}

void ReplyFramer::readHead(Bytes& bytes) {
  const size_t length = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
  head_ += bytes.substr(0, length);
  bytes.remove_prefix(length);
  replyLength_ += length;
  const char type = head_[0];
  if (!kScalarTypes.contains(type) && !kStringTypes.contains(type) && !kAggregateTypes.contains(type)) {
    fault_ = kNotResp;
  } else if (head_.ends_with("\r\n")) {
    interpretHead();
    head_.clear();
  }
}

void ReplyFramer::interpretHead() {
  const char type = head_[0];
  if (kScalarTypes.contains(type)) return endValue();
  const auto length = parseInteger(Bytes(head_).substr(1, head_.size() - 3));
  const bool isString = kStringTypes.contains(type);
  if (!length || *length < leastLength(type)) {
    fault_ = kNotResp;
  } else if (std::cmp_greater(*length, limits::kReplyBytes)) {
    fault_ = kTooLong;
  } else if (*length < 0 || (*length == 0 && !isString)) {
    endValue();
  } else if (isString) {
    bytesToSkip_ = static_cast<size_t>(*length) + 2;
  } else if (std::cmp_greater_equal(missing_.size(), limits::kLuaNesting)) {
    fault_ = kTooDeep;
  } else {
    missing_.push_back(*length * (type == '%' ? 2 : 1));
  }
}

void ReplyFramer::endValue() {
  while (!missing_.empty() && --missing_.back() == 0) missing_.pop_back();
  if (missing_.empty()) completed_.push_back(std::exchange(replyLength_, 0));
}

}  // namespace kvlab
