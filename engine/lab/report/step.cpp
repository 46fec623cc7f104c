#include "lab/report/step.hpp"

#include <cmath>

namespace kvlab {
namespace {

bool mentions(Bytes complexity, const SizeSymbol& symbol) {
  return symbol.letter != 0 && complexity.contains(symbol.letter);
}

// "O(1) for each field" is shown as O(1) for one field, and as O(N) for several.
Bytes complexityOf(const CommandSpec& spec, const Measures& measures) {
  const bool batch = std::ranges::any_of(spec.sizes, [&](const SizeSymbol& symbol) {
    return mentions(spec.batchComplexity, symbol) && !mentions(spec.complexity, symbol) &&
           measures[static_cast<size_t>(symbol.quantity)] > 1;
  });
  return batch ? spec.batchComplexity : spec.complexity;
}

void writeComplexity(JsonWriter& json, const Step& step) {
  const Bytes complexity =
      step.command && !step.queued ? complexityOf(*step.command->spec, step.measures) : Bytes();
  json.field("complexity", complexity);
  {
    const auto sizes = json.key("sizes").array();
    for (const SizeSymbol& symbol :
         step.command ? std::span(step.command->spec->sizes) : std::span<const SizeSymbol>()) {
      // A command that failed has not measured its sizes.
      if (step.error || !mentions(complexity, symbol)) continue;
      const auto size = json.object();
      json.field("symbol", Bytes(&symbol.letter, 1));
      json.field("quantity", kQuantityNames[static_cast<size_t>(symbol.quantity)]);
      json.field("value", step.measures[static_cast<size_t>(symbol.quantity)]);
    }
  }
  if (!step.hiddenScan) return json.key("hiddenScan").null();
  const auto scan = json.key("hiddenScan").object();
  json.field("encoding", step.hiddenScan->encoding);
  json.field("entries", step.hiddenScan->entries);
}

void writeDependences(JsonWriter& json, const Step& step) {
  {
    const auto sources = json.key("varies").array();
    for (size_t source = 0; source < step.varies.size(); ++source) {
      if (step.varies[source]) json.value(idOf(excuseOf(static_cast<Source>(source))));
    }
  }
  json.fieldOrNull("leftOut", step.leftOut);
  json.fieldOrNull("dependsOn", step.dependsOn);
  json.fieldOrNull("recorded", step.recorded);
  if (step.judgement) step.judgement->write(json.key("judgement"));
}

void writeWork(JsonWriter& json, const Step& step) {
  json.field("work", step.work.total());
  json.field("peakWork", step.peakWork);
  json.field("backgroundWork", uint64_t{step.work.inBackground});
  json.field("micros", std::round((step.work.estimateMicros() + step.stalledMicros) * 100) / 100);
  const auto counts = json.key("counts").object();
  for (const WorkPrice& kind : workPrices()) {
    if (const uint64_t count = step.work.*kind.count; count > 0) json.field(kind.name, count);
  }
}

// In the order of ConversionReason. Their texts are `engine/conversions` in locales/.
constexpr auto kReasonIds = std::to_array<Bytes>(
    {"too-many-entries", "value-too-long", "too-many-bytes", "shrank", "not-an-integer", "field-ttl",
     "integer", "short-string", "long-string", "short-value", "long-value", "edited-in-place", "replaced",
     "rebuilt", "register-too-large", "needed-by-command"});
static_assert(kReasonIds.size() == static_cast<size_t>(ConversionReason::NeededByCommand) + 1);

void writeConversions(JsonWriter& json, const std::vector<Step::Converted>& conversions) {
  const auto list = json.array();
  for (const Step::Converted& converted : conversions) {
    const Conversion& conversion = converted.conversion;
    const auto object = json.object();
    json.field("key", converted.key);
    json.field("from", conversion.from);
    json.field("to", conversion.to);
    json.field("reason", kReasonIds[static_cast<size_t>(conversion.reason)]);
    json.fieldOrNull("setting", conversion.setting);
    json.field("limit", conversion.limit);
    json.field("actual", conversion.actual);
    json.field("iteration", converted.iteration);
  }
}

void writeAdvice(JsonWriter& json, const std::vector<Advice>& all) {
  const auto list = json.array();
  for (const Advice& advice : all) {
    const auto object = json.object();
    json.field("id", advice.id);
    if (!advice.instead.empty()) json.field("instead", advice.instead);
    if (advice.key) json.field("key", *advice.key);
    if (advice.key) json.field("shownKey", advice.shownKey);
    if (advice.count > 0) json.field("count", advice.count);
    if (!advice.replacedBy.empty()) json.field("replacedBy", advice.replacedBy);
  }
}

void writePlace(JsonWriter& json, const LuaTrace::Place& place) {
  json.field("source", place.source);
  json.field("line", place.line);
}

void writeInnerCall(JsonWriter& json, const LuaTrace::InnerCall& call) {
  const auto object = json.object();
  writePlace(json, call.place);
  {
    const auto words = json.key("words").array();
    for (const std::string& word : call.words) json.value(word);
  }
  json.field("omittedWords", call.omittedWords);
  json.fieldOrNull("command", call.command ? call.command->name : Bytes());
  json.field("text", call.text);
  json.field("omittedLines", call.omittedLines);
  json.field("resp", call.resp);
  json.field("error", call.error);
  json.field("complexity", call.command ? complexityOf(*call.command->spec, call.measures) : Bytes());
  json.field("work", call.work);
  json.field("micros", std::round(call.micros * 100) / 100);
}

void writeLua(JsonWriter& json, const LuaTrace& lua) {
  if (!lua.hasRun && !lua.error && lua.log.empty()) return json.null();
  constexpr std::array<Bytes, 4> kLevels{"debug", "verbose", "notice", "warning"};
  const auto object = json.object();
  {
    const auto calls = json.key("calls").array();
    for (const LuaTrace::InnerCall& call : lua.calls) writeInnerCall(json, call);
  }
  json.field("omittedCalls", lua.omittedCalls);
  {
    const auto log = json.key("log").array();
    for (const LuaTrace::LogLine& line : lua.log) {
      const auto entry = json.object();
      writePlace(json, line.place);
      json.field("level", kLevels[static_cast<size_t>(line.level)]);
      json.field("text", line.text);
      json.field("afterCalls", line.afterCalls);
    }
  }
  json.field("omittedLog", lua.omittedLog);
  if (!lua.error) return json.key("error").null();
  const auto error = json.key("error").object();
  writePlace(json, *lua.error);
}

}  // namespace

void Step::giveAdvice(const Database& database, const Outcome& outcome) {
  advice.clear();
  hiddenScan.reset();
  if (!outcome.command || outcome.command != evidence.command || outcome.queued) return;
  evidence.measures = measures;
  evidence.failed = outcome.error;
  advice = advise(evidence, keys, database);
  // A conversion reads every entry too, and is reported by itself.
  if (outcome.conversions.empty()) hiddenScan = findHiddenScan(evidence);
}

void writeModes(JsonWriter& json, const std::vector<Bytes>& modes) {
  const auto list = json.key("modes").array();
  for (const Bytes mode : modes) json.value(mode);
}

void writeSpan(JsonWriter& json, Bytes name, TextSpan span) {
  const auto object = json.key(name).object();
  json.field("start", span.start);
  json.field("end", span.end);
}

void Step::write(JsonWriter& json) const {
  constexpr std::array<Bytes, 6> kKinds{"command", "directive", "console", "invalid", "stalled", "message"};
  const auto object = json.object();
  json.field("kind", kKinds[static_cast<size_t>(kind)]);
  json.field("line", line);
  writeSpan(json, "span", span);
  json.field("client", client);
  json.field("db", db);
  json.fieldOrNull("node", node);
  {
    const auto list = json.key("redirections").array();
    for (const Redirection& redirection : redirections) {
      const auto fields = json.object();
      json.field("kind", redirection.isAsk ? "ASK" : "MOVED");
      json.field("slot", redirection.slot);
      json.field("from", redirection.from);
    }
  }
  writeModes(json, modes);
  {
    const auto words = json.key("argv").array();
    for (const std::string& word : argv) json.value(word);
  }
  json.fieldOrNull("command", command ? command->name : Bytes());
  json.field("text", printed.text);
  json.field("omittedLines", printed.omittedLines);
  json.field("resp", printed.isTooLong ? Bytes() : resp);
  json.field("error", error);
  json.field("queued", queued);
  json.key("result").literal(result.empty() ? Bytes("null") : result);
  writeDependences(json, *this);
  writeComplexity(json, *this);
  writeWork(json, *this);
  {
    const auto list = json.key("keys").array();
    for (const KeyInfo& key : keys) {
      const auto info = json.object();
      key.writeFields(json);
    }
  }
  writeConversions(json.key("conversions"), conversions);
  writeAdvice(json.key("advice"), advice);
  writeDiagnostics(json.key("diagnostics"), diagnostics);
  writeLua(json.key("lua"), lua);
  json.field("time", endedAt);
  json.field("elapsedMs", std::max<Millis>(endedAt - startedAt, 0));
}

void writeDiagnostics(JsonWriter& json, const std::vector<Diagnostic>& diagnostics) {
  const auto list = json.array();
  for (const Diagnostic& diagnostic : diagnostics) {
    const auto object = json.object();
    json.field("line", diagnostic.line);
    json.field("column", diagnostic.column);
    json.field("endColumn", diagnostic.endColumn);
    json.field("severity", diagnostic.isWarning() ? "warning" : "error");
    json.field("id", diagnostic.id());
    json.field("subject", diagnostic.subject);
    if (diagnostic.server.empty()) continue;
    json.field("server", diagnostic.server);
    json.field("since", diagnostic.since);
  }
}

}  // namespace kvlab
