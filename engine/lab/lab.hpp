#pragma once

#include <map>

#include "lab/connections.hpp"
#include "lab/lab_target.hpp"
#include "lab/queries.hpp"
#include "lab/script_run.hpp"

namespace kvlab {

// The engine's public face. Bytes and time go in; RESP, or JSON as web/core describes it, comes out.
//
// What moves the clock can be told that it `pauses`: it then stops short whenever a connection has something
// to hear, so that the host can pass that on at its own time, and go on.
class Lab {
 public:
  // Names a run; never 0, and never used twice.
  using Handle = uint32_t;

  explicit Lab(const LabOptions& options) : environment_(options) {}

  Millis now() const { return environment_.now(); }
  // False, with nothing done, if that would go back or past kEndOfTime.
  bool advance(Millis duration, bool pauses = false) {
    return environment_.clients().advance(duration, pauseIf(pauses));
  }
  void letTimePass(int db, Bytes key, Millis duration) {
    kvlab::letTimePass(environment_.server(), db, key, duration);
  }
  void setMainAside() { environment_.clients().setMainAside(); }
  void bringMainBack() { environment_.clients().bringMainBack(); }

  Handle start(std::string script, const RunOptions& options);
  // Both report the run's progress. A run is forgotten once it has been reported as over.
  // At a pause there is no report.
  std::string resume(Handle run, RunBudget budget, bool pauses = false);
  std::string cancel(Handle run);

  std::string query(Argv words) { return queries_.answer(words); }

  // Both are for a lab that has done nothing yet. The process must outlive it.
  void attach(Process& process) { environment_.attach(process); }
  void startAt(Millis moment) { environment_.resetAt(moment); }

  // For a lab that has done nothing yet, as `:as` and `:deny`. The first is false for an unknown name; the
  // second gives the first name that is no command, and then changes nothing.
  bool answerAs(Bytes server);
  std::optional<std::string> deny(Argv names);

  std::string setUp(Argv words) { return environment_.setUp(words); }
  // A directive from outside any script. Gives a diagnostic in JSON if it is refused.
  std::string direct(Argv words);
  // The words are a script client's name and its command, which it sends as ScriptClient::drive does. Both
  // give the DrivenEvents so far.
  std::string drive(Argv words);
  std::string takeDriven() { return environment_.clients().takeDrivenEvents(); }
  size_t nodeCount() const { return environment_.topology().nodes().size(); }

  // As Topology::exportFile. Empty if there is no memory for it.
  std::string saveRdb(std::optional<Millis> realTime = std::nullopt, const Profile* format = nullptr);
  // Reports what was loaded, or why nothing was.
  std::string loadRdb(std::string file);
  void adoptLoadedData() { environment_.topology().first().disk().adoptLoadedData(); }

  Connections& connections() { return connections_; }

  enum class CallState { Answered, Blocked, WaitsForEver };
  // Runs one command as 'main'.
  CallState call(Argv argv, std::string& reply);
  // The same for a request in RESP.
  CallState call(Bytes request, std::string& reply);
  // Moves the clock to the timeout of a call that is blocked.
  CallState awaitReply(bool pauses, std::string& reply);

 private:
  struct HasNews {
    const Connections& connections;
    bool operator()() const { return connections.hasReady(); }
  };

  ShouldPause pauseIf(bool pauses) { return pauses ? ShouldPause(hasNews_) : std::nullopt; }
  std::string report(Handle run);

  Environment environment_;
  LabTarget target_{environment_};
  Handle lastHandle_ = 0;
  std::map<Handle, ScriptRun> runs_;
  Connections connections_{environment_};
  HasNews hasNews_{connections_};
  RequestReader callReader_;
  Queries queries_{environment_};
};

}  // namespace kvlab
