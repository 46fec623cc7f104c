#pragma once

#include <bitset>
#include <vector>

#include "lab/advice/advice.hpp"
#include "lab/judge/judgement.hpp"
#include "lab/report/key_info.hpp"
#include "lab/script/lines.hpp"
#include "protocol/reply_printer.hpp"
#include "runtime/client.hpp"
#include "runtime/lua_trace.hpp"

namespace kvlab {

// One thing that a script did, as web/core/types.ts describes it.
struct Step {
  enum class Kind { Command, Directive, Console, Invalid, Stalled, Message };

  struct Converted : KeyConversion {
    std::optional<int64_t> iteration;
  };

  // A redirection that its client followed.
  struct Redirection {
    bool isAsk;
    int slot;
    std::string from;
  };

  Kind kind = Kind::Command;
  size_t line = 0;
  TextSpan span;
  std::string client;
  int db = 0;
  // Empty on a real server.
  std::string node;
  std::vector<Redirection> redirections;
  // The client's modes when it sent the command.
  std::vector<Bytes> modes;
  std::vector<std::string> argv;
  const Command* command = nullptr;
  PrintedReply printed;
  // The reply itself; empty if there is none.
  std::string resp;
  // Of a directive, in JSON: see directive_result.hpp.
  std::string result;
  bool error = false;
  // It did not run, but joined a transaction.
  bool queued = false;
  // What the reply varies with: a bit for each `Source`.
  std::bitset<4> varies;
  std::string leftOut;
  std::string dependsOn;
  std::string recorded;
  std::optional<Judgement> judgement;
  Measures measures{};
  WorkMeter work;
  uint64_t peakWork = 0;
  double stalledMicros = 0;
  Evidence evidence;
  std::optional<HiddenScan> hiddenScan;
  std::vector<Advice> advice;
  std::vector<KeyInfo> keys;
  std::vector<Converted> conversions;
  std::vector<Diagnostic> diagnostics;
  LuaTrace lua;
  Millis startedAt = 0;
  Millis endedAt = 0;

  // Draws the advice and the hidden scan from the evidence, once `measures` and `keys` are known.
  void giveAdvice(const Database& database, const Outcome& outcome);
  void write(JsonWriter& json) const;
};

void writeDiagnostics(JsonWriter& json, const std::vector<Diagnostic>& diagnostics);

void writeModes(JsonWriter& json, const std::vector<Bytes>& modes);

void writeSpan(JsonWriter& json, Bytes name, TextSpan span);

}  // namespace kvlab
