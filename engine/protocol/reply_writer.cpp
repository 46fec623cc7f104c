#include "protocol/reply_writer.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

namespace kvlab {
namespace {

// Grows the output once for all its lines, since in a long reply of short items the appends are most of the
// time.
void appendLines(std::string& output, char type, std::same_as<Bytes> auto... lines) {
  const size_t start = output.size();
  output.resize_and_overwrite(start + 1 + ((lines.size() + 2) + ...), [&](char* data, size_t size) {
    char* end = data + start;
    *end++ = type;
    for (const Bytes line : {lines...}) {
      end = std::ranges::copy(line, end).out;
      *end++ = '\r';
      *end++ = '\n';
    }
    return size;
  });
}

}  // namespace

void ReplyWriter::status(Bytes text) { line('+', text); }

void ReplyWriter::error(Bytes message) {
  line('-', onOneLine(message.substr(0, message.find_last_not_of("\r\n") + 1)));
}

void ReplyWriter::errorOfLines(Bytes message) {
  std::string text(message);
  std::ranges::replace(text, '\r', ' ');
  line('-', text);
}

void ReplyWriter::bulk(Bytes bytes) {
  if (output_.size() - start_ + bytes.size() > limits::kReplyBytes) {
    fail("ERR the reply is over kvlab's limit of {} MB", limits::kReplyBytes / limits::kMegabyte);
  }
  appendLines(output_, '$', Decimal(static_cast<int64_t>(bytes.size())).view(), bytes);
  ++work_.replyItems;
  work_.copiedBytes += bytes.size();
}

void ReplyWriter::real(Bytes digits) {
  if (isResp3()) {
    line(',', digits);
  } else {
    bulk(digits);
  }
}

void ReplyWriter::verbatim(Bytes text, Bytes format) {
  if (!isResp3()) {
    bulk(text);
    return;
  }
  const std::string label = fmt::format("{}   ", format).substr(0, 3) + ':';
  header('=', static_cast<int64_t>(label.size() + text.size()));
  output_.append(label).append(text).append("\r\n");
}

void ReplyWriter::boolean(bool flag) { isResp3() ? line('#', flag ? "t" : "f") : integer(flag); }
void ReplyWriter::bigNumber(Bytes digits) { isResp3() ? line('(', digits) : bulk(digits); }

void ReplyWriter::null() { isResp3() ? line('_', "") : header('$', -1); }
void ReplyWriter::nullArray() { isResp3() ? line('_', "") : header('*', -1); }

void ReplyWriter::set(size_t count) { header(isResp3() ? '~' : '*', static_cast<int64_t>(count)); }
void ReplyWriter::push(size_t count) { header(isResp3() ? '>' : '*', static_cast<int64_t>(count)); }
void ReplyWriter::map(size_t pairs) {
  isResp3() ? header('%', static_cast<int64_t>(pairs)) : array(2 * pairs);
}

void ReplyWriter::arrayAt(size_t mark, size_t count) {
  const size_t end = output_.size();
  array(count);
  moveHeaderTo(mark, end);
}

void ReplyWriter::setAt(size_t mark, size_t count) {
  const size_t end = output_.size();
  set(count);
  moveHeaderTo(mark, end);
}

void ReplyWriter::mapAt(size_t mark, size_t pairs) {
  const size_t end = output_.size();
  map(pairs);
  moveHeaderTo(mark, end);
}

void ReplyWriter::discard() {
  output_.resize(start_);
  while (variations_ && variations_->size() > firstVariation_) variations_->pop_back();
}

void ReplyWriter::header(char type, int64_t number) { line(type, Decimal(number)); }

void ReplyWriter::line(char type, Bytes text) {
  appendLines(output_, type, text);
  ++work_.replyItems;
}

void ReplyWriter::moveHeaderTo(size_t mark, size_t headerStart) {
  const std::string header = output_.substr(headerStart);
  output_.resize(headerStart);
  output_.insert(mark, header);
  if (!variations_) return;
  for (size_t index = variations_->size(); index > firstVariation_; --index) {
    size_t& offset = (*variations_)[index - 1].offset;
    if (offset < mark) break;
    offset += header.size();
  }
}

}  // namespace kvlab
