#include "lab/report/directive_result.hpp"

#include "protocol/reply_printer.hpp"

namespace kvlab {
namespace {

void writeWords(JsonWriter& json, const std::vector<std::string>& words) {
  const auto list = json.key("words").array();
  for (const std::string& word : words) json.value(word);
}

// The write, quoted so that it could be typed again.
std::string shownWrite(const WriteList::Write& write, Escaping escaping) {
  std::string text;
  for (const Bytes word : write.words) {
    std::string quoted;
    appendQuoted(quoted, word, escaping);
    const bool isPlain =
        quoted.size() == word.size() + 2 && !word.empty() && word.find_first_of(" '") == Bytes::npos;
    if (!text.empty()) text += ' ';
    text += isPlain ? word : Bytes(quoted);
  }
  return text;
}

}  // namespace

std::string directiveResult(Bytes directive, FunctionRef<void(JsonWriter&)> fields) {
  JsonWriter json;
  {
    const auto object = json.object();
    json.field("directive", directive);
    fields(json);
  }
  return json.take();
}

std::string firstLineOfReply(Bytes resp, Escaping escaping) {
  const PrintedReply reply = printReplies(resp, {.escaping = escaping, .maxLines = 1});
  return reply.text + (reply.omittedLines > 0 ? " …" : "");
}

std::string repeatResult(const RepeatResult& result) {
  return directiveResult(":repeat", [&](JsonWriter& json) {
    json.field("times", result.times);
    json.field("ran", result.ran);
    json.field("errors", result.errors);
    json.field("cancelled", result.cancelled);
    json.field("replyText", result.replyText);
    writeWords(json, result.words);
  });
}

void writeRestart(JsonWriter& json, const Restart& restart, const Server& server, Escaping escaping) {
  constexpr std::array<Bytes, 4> kSources{"nothing", "snapshot", "log", "replica"};
  json.field("source", kSources[static_cast<size_t>(restart.source)]);
  json.field("keys", server.keyspace().keyCount());
  writeLostWrites(json, restart.lost, escaping);
}

void writeLostWrites(JsonWriter& json, const WriteList& lost, Escaping escaping) {
  json.field("lost", lost.count());
  const auto list = json.key("firstLost").array();
  for (const WriteList::Write& write : lost.first()) {
    const auto object = json.object();
    json.field("db", write.db);
    json.field("isCut", write.isCut);
    writeWords(json, write.words);
    json.field("shown", shownWrite(write, escaping));
  }
}

}  // namespace kvlab
