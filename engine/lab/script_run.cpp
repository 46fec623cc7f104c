#include "lab/script_run.hpp"

#include <new>
#include <utility>

#include "base/limits.hpp"
#include "commands/families.hpp"
#include "lab/report/directive_result.hpp"
#include "lab/script/lint.hpp"
#include "lab/script/variables.hpp"

namespace kvlab {

using StatementKind = Statement::Kind;

ScriptRun::ScriptRun(RunTarget& target, std::string script, const RunOptions& options)
    : target_(target),
      script_(std::move(script)),
      reader_(script_, options.grammar),
      client_(options.client),
      interactive_(options.interactive),
      isJudged_(options.judged),
      followsOutputs_(options.grammar == Grammar::Full && reader_.isTranscript() && target.transcripts()),
      sink_(std::make_shared<StepSink>(options.printing, options.pictured, options.printing.maxLines > 0,
                                       options.terse)) {
  loadNext();
}

bool ScriptRun::resume(RunBudget budget, ShouldPause shouldPause) {
  shouldPause_ = shouldPause;
  if (!std::exchange(isPaused_, false)) target_.collectMessages(*sink_, statement_ ? line_ : 0);
  while (statement_ && !isPaused_ && budget.statements > 0 && budget.commands > 0 && !sink_->hasBatch()) {
    if (sink_->isFull()) {
      reportLimit(Remark::TooMuchOutput);
      stop(State::Done);
      break;
    }
    isPerformed_ = isPerformed_ || perform(budget.commands);
    isPaused_ = isPaused_ || target_.awaitsHost();
    if (!isPerformed_ || isPaused_) continue;
    target_.collectMessages(*sink_, line_);
    if (isOver()) break;
    --budget.statements;
    loadNext();
  }
  if (!statement_ && !isOver()) finish();
  return !isPaused_;
}

void ScriptRun::cancel() { stop(State::Done, /*cancelled=*/true); }

void ScriptRun::report(JsonWriter& json) {
  constexpr std::array<Bytes, 4> kStates{"running", "waiting", "done", "quit"};
  const auto object = json.object();
  {
    const auto steps = json.key("steps").array();
    json.literal(sink_->takeSteps());
  }
  json.field("state", kStates[static_cast<size_t>(state_)]);
  json.field("client", client_);
  json.field("nextLine", statement_ ? std::optional(statement_->line.number) : std::nullopt);
  if (statement_) writeSpan(json, "nextSpan", span_);
  if (!statement_ || sent_ == 0) {
    json.key("repeat").null();
    return;
  }
  const auto repeat = json.key("repeat").object();
  json.field("done", sent_);
  json.field("total", statement_->times);
}

void ScriptRun::loadNext() {
  isPerformed_ = false;
  sent_ = 0;
  advanced_ = 0;
  repeatBuilder_.reset();
  recorded_.reset();
  std::vector<Diagnostic> warnings;
  while ((statement_ = reader_.next()) && statement_->kind == StatementKind::RecordedOutput) {
    if (auto warning = suspectCommand(*statement_, commands::commandTable())) {
      if (warnings.empty()) span_ = meter_.spanOf(writtenForm(*statement_));
      warnings.push_back(*std::move(warning));
    }
  }
  const TextSpan warned =
      std::exchange(span_, statement_ ? meter_.spanOf(writtenForm(*statement_)) : TextSpan());
  chooseConnection();
  if (statement_) line_ = statement_->line.number;
  // Recorded output has no step, so a warning about it gets one that is otherwise empty.
  if (warnings.empty()) return;
  sink_->add({.kind = Step::Kind::Console,
              .line = warnings[0].line,
              .span = warned,
              .client = client_,
              .db = selectedDatabase(),
              .diagnostics = warnings,
              .startedAt = target_.now(),
              .endedAt = target_.now()});
}

void ScriptRun::chooseConnection() {
  shell_.turnTo(statement_ ? &*statement_ : nullptr);
  if (!followsOutputs_ || !statement_ || !statement_->sendsCommand()) return;
  const TranscriptState& state = *target_.transcripts();
  if (!state.namesClients && state.listeners.contains(client_))
    shell_.leaveListener(*statement_, client_, RecordedLines(reader_, statement_->format).text());
}

bool ScriptRun::perform(uint64_t& commandsLeft) {
  --commandsLeft;
  if (statement_->sendsCommand()) return sendCommand(commandsLeft);
  if (statement_->kind == StatementKind::Advance) return advanceClock();
  if (statement_->kind == StatementKind::Invalid) {
    reportInvalid();
  } else if (statement_->kind == StatementKind::Console) {
    sink_->add(beginStep(Step::Kind::Console));
    const Bytes word = statement_->words[0].text;
    if (equalsIgnoreCase(word, "QUIT") || equalsIgnoreCase(word, "EXIT")) stop(State::Quit);
  } else {
    try {
      performDirective();
    } catch (const std::bad_alloc&) {
      reportLimit(Remark::OutOfMemory);
    }
  }
  return true;
}

bool ScriptRun::sendCommand(uint64_t& commandsLeft) {
  RunClient* sender = target_.open(shell_.senderFor(client_));
  if (!sender) {
    refuse(Remark::TooManyClients, client_);
    return true;
  }
  if (!waitOut(*sender)) {
    if (followsOutputs_ && !target_.transcripts()->namesClients && shell_.leaveBlocked()) return false;
    stall(*sender);
    stop(State::Done);
    return true;
  }
  if (isPaused_ || shell_.prepare(*sender)) return false;
  // As redis-cli does, it gives the refusal to select the database in place of the reply.
  const bool isRedisCli = statement_->form == Statement::Form::Shell || statement_->opensSession;
  if (const auto wanted = statement_->database;
      isRedisCli && sent_ == 0 && wanted && *wanted != sender->db()) {
    statement_->words = {{{"SELECT"}}, {{std::to_string(*wanted)}}};
    statement_->commandStart = 0;
    statement_->kind = StatementKind::Command;
    statement_->times = 1;
  }

  if (sent_ == 0) words_.read(*statement_);
  if (statement_->kind != StatementKind::Repeat) {
    if (sent_ == 0) readRecordedLines();
    std::unique_ptr<StepJudge> judge = makeJudge();
    const Argv argv = words_.expand({target_.now(), std::nullopt});
    Step step = beginStep(Step::Kind::Command);
    if (shell_.isSecondTerminal()) step.client = shell_.senderFor(client_);
    step.db = sender->db();
    step.argv.assign(argv.begin(), argv.end());
    statement_->diagnostics.clear();
    const std::vector<Bytes> sent = judge ? judge->withAliases(argv) : std::vector(argv.begin(), argv.end());
    sender->send(sent, std::make_shared<StepBuilder>(std::move(step), std::nullopt, sink_, std::move(judge)));
    return ++sent_ == statement_->times;
  }

  if (sent_ == 0)
    repeatBuilder_ = std::make_shared<StepBuilder>(beginStep(Step::Kind::Directive), statement_->times, sink_,
                                                   makeJudge());
  for (;; --commandsLeft) {
    const Argv argv = words_.expand({target_.now(), ++sent_});
    if (repeatBuilder_->isWatched()) repeatBuilder_->noteRepeatedWords(argv);
    sender->send(argv, repeatBuilder_);
    if (sent_ == statement_->times || commandsLeft == 0 || !sender->isFree())
      return sent_ == statement_->times;
  }
}

void ScriptRun::readRecordedLines() {
  if (!followsOutputs_) return;
  if (!isBare_) isBare_ = hasOnlyBareOutput(ScriptReader(script_));
  // redis-cli prints raw by itself when a shell's line does not run at a terminal.
  using Format = Statement::Format;
  const bool mayBeRaw =
      statement_->format == Format::Terminal && (*isBare_ || statement_->form == Statement::Form::Shell);
  recorded_ = std::make_shared<RecordedLines>(reader_, mayBeRaw ? Format::Raw : statement_->format);
}

std::unique_ptr<StepJudge> ScriptRun::makeJudge() const {
  TranscriptState* state = target_.transcripts();
  return state ? std::make_unique<StepJudge>(*state, recorded_, isJudged_, shell_.senderFor(client_))
               : nullptr;
}

bool ScriptRun::waitOut(RunClient& sender) {
  const bool ends = sender.waitOut(shouldPause_);
  isPaused_ = ends && sender.blockedIn();
  return ends;
}

bool ScriptRun::advanceClock() {
  const std::optional<Millis> passed = target_.advance(statement_->duration - advanced_, shouldPause_);
  if (!passed) {
    refuse(Remark::ClockLimit, "");
    return true;
  }
  if (TranscriptState* state = target_.transcripts()) state->statesWaits = true;
  advanced_ += *passed;
  isPaused_ = advanced_ < statement_->duration;
  if (isPaused_) return false;
  Step step = beginStep(Step::Kind::Directive);
  step.startedAt -= advanced_;
  step.result = directiveResult(step.argv[0], [&](JsonWriter& json) { json.field("durationMs", advanced_); });
  sink_->add(step);
  return true;
}

void ScriptRun::performDirective() {
  Step step = beginStep(Step::Kind::Directive);
  step.result = directiveResult(step.argv[0], [&](JsonWriter& fields) { step.printed.text = obey(fields); });
  if (statement_->kind == StatementKind::Invalid) return reportInvalid();
  if (step.client != client_) step.db = selectedDatabase();
  step.client = client_;
  step.node = target_.nodeFor(*statement_, client_);
  step.endedAt = target_.now();
  sink_->add(step);
}

std::string ScriptRun::obey(JsonWriter& fields) {
  std::string text;
  if (statement_->kind == StatementKind::Client) {
    switchClient(fields);
  } else if (statement_->kind == StatementKind::Disconnect) {
    disconnectClient(fields);
  } else {
    text = target_.obey(*statement_, client_, *sink_, fields);
    if (statement_->kind == StatementKind::Reset) client_ = kMainClient;
  }
  return text;
}

void ScriptRun::switchClient(JsonWriter& fields) {
  const ScriptWord& name = statement_->words.back();
  if (!target_.open(name.text)) return statement_->remark(Remark::TooManyClients, name);
  client_ = name.text;
  if (TranscriptState* state = target_.transcripts()) state->namesClients = true;
  fields.field("name", name.text);
}

void ScriptRun::disconnectClient(JsonWriter& fields) {
  const ScriptWord& name = statement_->words.back();
  if (!target_.disconnect(name.text)) return statement_->remark(Remark::UnknownClient, name);
  if (TranscriptState* state = target_.transcripts()) state->listeners.erase(name.text);
  if (client_ == name.text) client_ = kMainClient;
  fields.field("name", name.text);
}

void ScriptRun::finish() {
  const std::vector<RunClient*> senders = target_.clients();
  const auto isBlocked = [&](const RunClient* sender) { return isBlockedByThisRun(*sender); };
  if (interactive_ && std::ranges::any_of(senders, isBlocked)) {
    state_ = State::Waiting;
    return;
  }
  for (RunClient* sender : senders) {
    if (isBlocked(sender)) waitOut(*sender);
    if (isPaused_) return;
  }
  if (!std::exchange(isDrained_, true)) target_.drain();
  isPaused_ = target_.awaitsHost();
  if (isPaused_) return;
  target_.collectMessages(*sink_, line_);
  for (const RunClient* sender : senders) {
    if (isBlocked(sender)) stall(*sender);
  }
  stop(State::Done);
}

void ScriptRun::stall(const RunClient& sender) {
  Step step = sender.builder()->step();
  // Of a `:repeat`, the rounds that were answered get their summary, and the one that waits gets this step.
  if (step.kind == Step::Kind::Directive) step.argv = *sender.blockedIn();
  if (isBlockedByThisRun(sender)) sender.builder()->cutShort(false);
  step.kind = Step::Kind::Stalled;
  step.error = true;
  step.endedAt = target_.now();
  step.diagnostics.emplace_back(Remark::WaitsForEver, step.line, uppercase(sender.blockedIn()->front()));
  sink_->add(step);
}

void ScriptRun::stop(State state, bool cancelled) {
  if (repeatBuilder_) repeatBuilder_->cutShort(cancelled);
  for (RunClient* sender : target_.clients()) {
    if (!isBlockedByThisRun(*sender)) continue;
    sender->builder()->cutShort(cancelled);
    sender->abandon();
  }
  repeatBuilder_.reset();
  statement_.reset();
  state_ = state;
}

int ScriptRun::selectedDatabase() const {
  const RunClient* sender = target_.find(client_);
  return sender ? sender->db() : 0;
}

Step ScriptRun::beginStep(Step::Kind kind) const {
  Step step{.kind = kind,
            .line = statement_->line.number,
            .span = span_,
            .client = client_,
            .db = selectedDatabase(),
            .node = std::string(target_.nodeFor(*statement_, client_)),
            .diagnostics = statement_->diagnostics,
            .startedAt = target_.now(),
            .endedAt = target_.now()};
  if (kind == Step::Kind::Command) return step;
  for (const ScriptWord& word : statement_->words) step.argv.push_back(word.text);
  if (kind == Step::Kind::Directive) step.argv[0] = lowercase(step.argv[0]);
  return step;
}

void ScriptRun::refuse(Remark remark, Bytes subject) {
  statement_->remark(remark, statement_->words.back().source, subject);
  reportInvalid();
}

void ScriptRun::reportLimit(Remark remark) {
  Step step = beginStep(Step::Kind::Invalid);
  step.error = true;
  step.diagnostics.emplace_back(remark, step.line, "");
  sink_->add(step);
}

void ScriptRun::reportInvalid() {
  Step step = beginStep(Step::Kind::Invalid);
  step.error = true;
  const bool badLeadingCount = statement_->commandStart == 1 && statement_->kind == StatementKind::Invalid;
  step.printed.text =
      badLeadingCount ? "Invalid redis-cli repeat command option value." : "Invalid argument(s)";
  sink_->add(step);
}

bool ScriptRun::isBlockedByThisRun(const RunClient& sender) const {
  return sender.blockedIn() && sender.builder() && sender.builder()->belongsTo(*sink_);
}

}  // namespace kvlab
