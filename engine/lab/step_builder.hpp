#pragma once

#include <memory>
#include <utility>

#include "base/limits.hpp"
#include "lab/judge/step_judge.hpp"
#include "lab/report/step.hpp"
#include "runtime/server.hpp"

namespace kvlab {

// Where a run's steps gather until its host collects them.
struct StepSink {
  PrintOptions printing;
  // Whether its commands are followed for pictures.
  bool pictured = false;
  // Whether replies are kept only about as far as they are printed.
  bool abridges = false;
  // Whether commands that have nothing to tell but their replies share a Step, which has only their text.
  bool isTerse = false;
  std::string sharedText;
  JsonWriter steps;
  // Of the replies among them, which the limit on their size does not count a second time beside their text.
  size_t replyBytes = 0;

  void add(const Step& step);
  void addSharedText();
  // A terse run stops here for its host to print.
  bool hasBatch() const { return isTerse && steps.size() + sharedText.size() >= size_t{64} * 1024; }
  bool isFull() const { return steps.size() - replyBytes > limits::kStepsBytes; }
  std::string takeSteps() {
    addSharedText();
    replyBytes = 0;
    return std::exchange(steps, {}).take();
  }
  // As much of a reply as its Step should hold.
  std::string kept(Bytes resp) const;
};

// Builds the Step of one command, or the one summary of a `:repeat`, from what the server reports.
class StepBuilder {
 public:
  // `step` has what is known before the command runs. `repeats` is given for a `:repeat`, and `judge` in the
  // lab.
  StepBuilder(Step step, std::optional<int64_t> repeats, std::shared_ptr<StepSink> sink,
              std::unique_ptr<StepJudge> judge = nullptr)
      : step_(std::move(step)), repeats_(repeats), sink_(std::move(sink)), judge_(std::move(judge)) {}

  const Step& step() const { return step_; }
  bool belongsTo(const StepSink& sink) const { return sink_.get() == &sink; }
  bool isPictured() const { return sink_->pictured; }
  bool isStarting() const { return answered_ == 0; }
  // Of a `:repeat`, only the ends are looked at closely.
  bool isWatched() const { return answered_ == 0 || answered_ + 1 == repeats_; }
  // Null unless it `isWatched`.
  StepJudge* judge() const { return isWatched() ? judge_.get() : nullptr; }

  // Before its first command is sent.
  void noteModes(std::vector<Bytes> modes) { step_.modes = std::move(modes); }
  void noteRedirection(Step::Redirection redirection) {
    if (!repeats_) step_.redirections.push_back(std::move(redirection));
  }
  // Both only while it `isWatched`.
  void noteRepeatedWords(Argv words) { repeatedWords_.assign(words.begin(), words.end()); }
  void beforeCommand(const Server& server, const Client& client, const Command& command, Argv argv);
  void afterCommand(const Server& server, const Outcome& outcome);
  // In place of those two, for a real server, whose insides cannot be seen.
  struct RemoteOutcome {
    Millis endedAt;
    bool error;
    bool queued;
    bool isReport;
  };
  void afterRemoteCommand(const RemoteOutcome& outcome);
  // The command has its reply. The last one completes the step.
  void answer(Bytes resp);
  // The server has closed the connection of a command that was waiting, which counts as its error.
  void loseConnection(Millis now);
  // Ends a `:repeat` early, with a summary of what it has done. Does nothing to a step that is complete.
  void cutShort(bool cancelled);

 private:
  // After an error: says so if the command or an option is another server's.
  void noteLack(const CommandTable& commands);
  void noteEncodingChange(const Database& db, const KeyInfo& before, const KeyInfo& after);
  void addConversion(KeyConversion conversion, std::optional<int64_t> iteration);
  void summarize(bool cancelled);

  Step step_;
  std::optional<int64_t> repeats_;
  std::shared_ptr<StepSink> sink_;
  std::unique_ptr<StepJudge> judge_;
  int64_t answered_ = 0;
  int db_ = 0;
  std::vector<KeyInfo> keysBefore_;
  uint64_t keysGiven_ = 0;
  uint64_t firstKeyLength_ = 0;
  uint64_t keysInDatabase_ = 0;

  bool failed_ = false;
  // Its reply is a text to be printed as it is, as INFO's.
  bool isReport_ = false;
  bool isSummarized_ = false;
  int64_t errors_ = 0;
  // The first error of a `:repeat`, or else its latest reply.
  std::string tellingReply_;
  std::vector<std::string> repeatedWords_;
};

}  // namespace kvlab
