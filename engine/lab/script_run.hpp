#pragma once

#include "lab/run_target.hpp"
#include "lab/script/reader.hpp"
#include "lab/script/variables.hpp"
#include "lab/shell_connection.hpp"

namespace kvlab {

struct RunOptions {
  std::string client{kMainClient};
  PrintOptions printing;
  Grammar grammar = Grammar::Full;
  // A client that is blocked at the end stays so, as at a prompt, and the run waits with it.
  bool interactive = false;
  // Pictures show what its last command touched.
  bool pictured = false;
  // The Steps of a transcript say whether a real server could have given its outputs.
  bool judged = false;
  // For a host that only prints: see StepSink.
  bool terse = false;
};

struct RunBudget {
  uint64_t statements = UINT64_MAX;
  uint64_t commands = UINT64_MAX;
};

// A script under way, in the lab or on a real server. It can stop after any command and go on later, while
// others use its target in between.
class ScriptRun {
 public:
  ScriptRun(RunTarget& target, std::string script, const RunOptions& options);
  ScriptRun(const ScriptRun&) = delete;
  ScriptRun& operator=(const ScriptRun&) = delete;
  ~ScriptRun() = default;

  // False if it has stopped because the clock has paused, or the target awaits its host.
  bool resume(RunBudget budget, ShouldPause shouldPause = {});
  void cancel();
  bool isOver() const { return state_ == State::Done || state_ == State::Quit; }

  // Its state, and the steps since the last report.
  void report(JsonWriter& json);

 private:
  enum class State { Running, Waiting, Done, Quit };

  void loadNext();
  void chooseConnection();
  // Does what `commandsLeft` allows of the current statement, and returns whether that was the last of it.
  bool perform(uint64_t& commandsLeft);
  bool sendCommand(uint64_t& commandsLeft);
  void readRecordedLines();
  // Null on a real server.
  std::unique_ptr<StepJudge> makeJudge() const;
  // False if that never comes. If the clock pauses on the way, so does the run.
  bool waitOut(RunClient& sender);
  bool advanceClock();
  void performDirective();
  // These do a directive, or refuse it. They write the fields of its result; `obey` gives its text.
  std::string obey(JsonWriter& fields);
  void switchClient(JsonWriter& fields);
  void disconnectClient(JsonWriter& fields);
  void finish();
  void stall(const RunClient& sender);
  void stop(State state, bool cancelled = false);

  int selectedDatabase() const;
  Step beginStep(Step::Kind kind) const;
  void refuse(Remark remark, Bytes subject);
  // The line itself is not at fault.
  void reportLimit(Remark remark);
  void reportInvalid();
  bool isBlockedByThisRun(const RunClient& sender) const;

  RunTarget& target_;
  std::string script_;
  ScriptReader reader_;
  ShellConnection shell_{target_};
  std::string client_;
  bool interactive_;
  bool isJudged_;
  // A transcript's outputs steer its run, but not in the first grammar.
  bool followsOutputs_;
  // Whether all of a transcript's output may be raw. Found out when it first matters.
  std::optional<bool> isBare_;
  std::shared_ptr<StepSink> sink_;
  State state_ = State::Running;
  ShouldPause shouldPause_;
  bool isPaused_ = false;

  std::optional<Statement> statement_;
  // It is done, but for what the target's host has yet to do.
  bool isPerformed_ = false;
  // The line of the last statement that was begun.
  size_t line_ = 0;
  SpanMeter meter_{script_};
  TextSpan span_;
  bool isDrained_ = false;
  // How many of the statement's `times` have been sent.
  int64_t sent_ = 0;
  // How far its `:advance` has moved the clock.
  Millis advanced_ = 0;
  std::shared_ptr<StepBuilder> repeatBuilder_;
  CommandWords words_;
  // Null unless the statement is a transcript's command.
  std::shared_ptr<RecordedLines> recorded_;
};

}  // namespace kvlab
