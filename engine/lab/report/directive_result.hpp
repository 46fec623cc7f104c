#pragma once

#include "lab/report/json_writer.hpp"
#include "nodes/node.hpp"
#include "protocol/printable.hpp"

// What a directive did, in JSON, as DirectiveResult in web/core/directive-result.ts describes it. What it
// prints is made from that, by `engine/reports` in locales/.
namespace kvlab {

// `fields` writes what it has besides its name.
std::string directiveResult(Bytes directive, FunctionRef<void(JsonWriter&)> fields);

struct RepeatResult {
  int64_t times = 0;
  int64_t ran = 0;
  int64_t errors = 0;
  bool cancelled = false;
  std::vector<std::string> words;
  std::string replyText;
};

// With an ellipsis if there are more.
std::string firstLineOfReply(Bytes resp, Escaping escaping);

std::string repeatResult(const RepeatResult& result);

void writeRestart(JsonWriter& json, const Restart& restart, const Server& server, Escaping escaping);
void writeLostWrites(JsonWriter& json, const WriteList& lost, Escaping escaping);

}  // namespace kvlab
