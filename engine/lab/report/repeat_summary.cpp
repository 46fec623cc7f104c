#include "lab/report/repeat_summary.hpp"

#include "base/numbers.hpp"
#include "protocol/reply_printer.hpp"

namespace kvlab {

std::string repeatSummary(Bytes resp, int64_t times, int64_t errors, Escaping escaping) {
  const PrintedReply reply = printReplies(resp, {.escaping = escaping, .maxLines = 1});
  std::string text = concat({"(ran ", Decimal(times), times == 1 ? " time" : " times"});
  if (errors > 0) text += concat({", ", Decimal(errors), " failed"});
  return concat({text, errors > 0 ? ") first error: " : ") last reply: ", reply.text,
                 reply.omittedLines > 0 ? " …" : ""});
}

}  // namespace kvlab
