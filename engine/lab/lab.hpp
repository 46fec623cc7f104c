#pragma once

#include <map>

#include "lab/connections.hpp"
#include "lab/report/inspection.hpp"
#include "lab/script_run.hpp"

namespace kvlab {

// The engine's public face. Bytes and time go in; RESP, or JSON as web/core describes it, comes out.
class Lab {
 public:
  // Names a run; never 0, and never used twice.
  using Handle = uint32_t;

  explicit Lab(const LabOptions& options) : stage_(options) {}

  Millis now() const { return stage_.now(); }
  // False, with nothing done, if that would go back or past kEndOfTime.
  bool advance(Millis duration) { return stage_.cast().advance(duration); }

  Handle start(std::string script, const RunOptions& options);
  // Both report the run's progress. A run is forgotten once it has been reported as over.
  std::string resume(Handle run, RunBudget budget);
  std::string cancel(Handle run);

  std::string lint(Bytes script) const;
  std::string status() const;
  std::string commands() const;
  std::string keys(int db, Bytes pattern, Page page);
  std::string inspect(int db, Bytes key, Page page) const;
  std::string prefixes(int db, Bytes prefix) const;
  std::string growth(int db, Bytes key) const;
  std::string cluster() const;
  // Without a key, of the database's own table. A negative `db` is that of the last command.
  std::string picture(int db, std::optional<Bytes> key, bool large);

  // Empty if there is no memory for it.
  std::string saveRdb();
  // Reports what was loaded, or why nothing was.
  std::string loadRdb(Bytes file);

  Connections& connections() { return connections_; }

  // Runs one command as 'main', moving the clock to its timeout if it blocks. False if it never would end.
  bool call(Argv argv, std::string& reply);
  // The same for a request in RESP.
  bool call(Bytes request, std::string& reply);

 private:
  std::string report(Handle run);

  Stage stage_;
  Handle lastHandle_ = 0;
  std::map<Handle, ScriptRun> runs_;
  Connections connections_{stage_};
  RequestReader callReader_;
  KeyBrowser browser_;
  // The resets and restarts that there had been.
  std::pair<uint32_t, uint32_t> browsedServer_;
};

}  // namespace kvlab
