#include "lab/step_builder.hpp"

#include <map>
#include <utility>

#include "base/limits.hpp"
#include "lab/other_servers.hpp"
#include "lab/report/directive_result.hpp"
#include "protocol/abridged_reply.hpp"

namespace kvlab {

void StepSink::add(const Step& step) {
  if (isTerse && step.kind == Step::Kind::Command && step.diagnostics.empty() && step.lua.log.empty()) {
    if (!sharedText.empty() && !step.printed.text.empty()) sharedText += '\n';
    sharedText += step.printed.text;
    return;
  }
  addSharedText();
  step.write(steps);
  replyBytes += step.printed.isTooLong ? 0 : step.resp.size();
}

void StepSink::addSharedText() {
  if (sharedText.empty()) return;
  Step shared;
  shared.printed.text = std::exchange(sharedText, {});
  shared.write(steps);
}

std::string StepSink::kept(Bytes resp) const {
  // A line holds a field and its value at most.
  if (abridges) return abridgedReplies(resp, 2 * printing.maxLines);
  return std::string(resp.size() > limits::kPrintedBytes ? Bytes() : resp);
}

void StepBuilder::beforeCommand(const Server& server, const Client& client, const Command& command,
                                Argv argv) {
  if (sink_->isTerse) return;
  db_ = client.db;
  const Database& db = server.keyspace()[db_];
  const std::vector<Bytes> names = command.spec->keys.find(argv);
  keysGiven_ = names.size();
  keysInDatabase_ = db.size();
  step_.evidence = Evidence(command, argv);

  // "Before" a `:repeat` means before its first command.
  const std::vector<KeyInfo> earlier = std::exchange(keysBefore_, {});
  std::map<Bytes, const KeyInfo*> known;
  if (answered_ > 0) {
    for (const KeyInfo& key : earlier) known.insert({key.name, &key});
  }
  decltype(known) seen;
  for (const Bytes name : names) {
    if (seen.size() == limits::kStepKeys) break;
    if (!seen.insert({name, nullptr}).second) continue;
    const KeyInfo key(db, name, server.now());
    step_.evidence.addKey(db, key);
    if (keysBefore_.empty()) firstKeyLength_ = key.expired ? 0 : key.length;
    const auto first = known.find(name);
    keysBefore_.push_back(first == known.end() ? key : *first->second);
  }
}

void StepBuilder::afterCommand(const Server& server, const Outcome& outcome) {
  failed_ = outcome.error;
  isReport_ = outcome.command && outcome.command->spec->has(Flag::RepliesWithReport);
  step_.command = outcome.command;
  step_.endedAt = server.labTime();
  if (isWatched()) step_.node = server.peers().name();
  step_.queued = outcome.queued;
  step_.work += *outcome.work;
  step_.peakWork = std::max<uint64_t>(step_.peakWork, outcome.work->total());
  step_.stalledMicros += outcome.stalledMicros;
  for (const KeyConversion& conversion : outcome.conversions) {
    addConversion(conversion, repeats_ ? std::optional(answered_ + 1) : std::nullopt);
  }
  if (!isWatched()) return;
  if (judge_) step_.lua = std::exchange(judge_->notes().lua, {});
  if (outcome.error && answered_ == 0) noteLack(server.commands());
  if (sink_->isTerse) return;

  // Before looking at the keys, which may add to the meter.
  step_.evidence.work = *outcome.work;
  step_.measures = outcome.measures;
  step_.measures[static_cast<size_t>(Quantity::KeyLength)] = firstKeyLength_;
  step_.measures[static_cast<size_t>(Quantity::KeysGiven)] = keysGiven_;
  step_.measures[static_cast<size_t>(Quantity::KeysInDatabase)] = keysInDatabase_;
  const Database& db = server.keyspace()[db_];
  step_.keys.clear();
  for (const KeyInfo& before : keysBefore_) {
    KeyInfo& after = step_.keys.emplace_back(db, before.name, server.now());
    after.previousEncoding = before.encoding;
    noteEncodingChange(db, before, after);
  }
  // A `:repeat` gets advice by its last command alone.
  step_.giveAdvice(db, outcome);
}

void StepBuilder::afterRemoteCommand(const RemoteOutcome& outcome) {
  failed_ = outcome.error;
  isReport_ = outcome.isReport;
  step_.endedAt = outcome.endedAt;
  step_.queued = outcome.queued && !repeats_;
}

void StepBuilder::answer(Bytes resp) {
  ++answered_;
  if (!repeats_) {
    PrintOptions options = sink_->printing;
    options.asReport = isReport_;
    step_.printed = printReplies(resp, options);
    step_.resp = sink_->kept(resp);
    step_.error = failed_ || step_.printed.isTooLong;
    if (judge_) judge_->conclude(step_, resp, options);
    sink_->add(step_);
    return;
  }
  if (errors_ == 0) {
    tellingReply_.clear();
    tellingReply_ += resp;
  }
  errors_ += failed_ ? 1 : 0;
  if (answered_ == repeats_) summarize(false);
}

void StepBuilder::loseConnection(Millis now) {
  failed_ = true;
  step_.endedAt = now;
  answer(fmt::format("-{}\r\n", kConnectionDropped));
}

void StepBuilder::cutShort(bool cancelled) {
  if (!repeats_ || answered_ == 0 || isSummarized_) return;
  // These were read at the first command, and are out of date.
  step_.keys.clear();
  step_.command = nullptr;
  step_.advice.clear();
  step_.hiddenScan.reset();
  summarize(cancelled);
}

void StepBuilder::noteLack(const CommandTable& commands) {
  const std::vector<std::string>& words = repeats_ ? repeatedWords_ : step_.argv;
  const std::vector<Bytes> argv(words.begin(), words.end());
  if (argv.empty()) return;
  std::optional<Lack> lack = lackedCommand(commands, argv);
  if (!lack) lack = lackedOption(commands, argv);
  if (lack) lack->explain(step_.diagnostics.emplace_back(lack->remark, step_.line, lack->subject));
}

// A new value can differ in encoding from the one that it replaces, with nothing converted.
void StepBuilder::noteEncodingChange(const Database& db, const KeyInfo& before, const KeyInfo& after) {
  if (before.type != after.type || before.encoding == after.encoding) return;
  const auto isThisKey = [&](const Step::Converted& converted) { return converted.key == after.name; };
  if (std::ranges::any_of(step_.conversions, isThisKey)) return;
  const Record& record = db.peek(after.name)->value;
  Conversion conversion = record.value->explainEncoding(after.name, record.hasDeadline());
  conversion.from = before.encoding;
  conversion.to = after.encoding;
  addConversion({after.name, conversion}, std::nullopt);
}

void StepBuilder::addConversion(KeyConversion conversion, std::optional<int64_t> iteration) {
  constexpr size_t kMostConversions = 20;
  if (step_.conversions.size() < kMostConversions)
    step_.conversions.push_back({std::move(conversion), iteration});
}

void StepBuilder::summarize(bool cancelled) {
  isSummarized_ = true;
  step_.resp = sink_->kept(tellingReply_);
  step_.result = repeatResult({.times = *repeats_,
                               .ran = answered_,
                               .errors = errors_,
                               .cancelled = cancelled,
                               .words = repeatedWords_,
                               .replyText = firstLineOfReply(tellingReply_, sink_->printing.escaping)});
  step_.error = errors_ > 0;
  if (judge_) judge_->conclude(step_, tellingReply_, sink_->printing);
  sink_->add(step_);
}

}  // namespace kvlab
