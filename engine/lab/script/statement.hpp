#pragma once

#include <vector>

#include "base/time.hpp"
#include "lab/script/diagnostic.hpp"
#include "protocol/words.hpp"

namespace kvlab {

// Stored histories name theirs by its number, so that they replay as they ran.
enum class Grammar {
  // A statement takes one line and its heredocs, and only `#` starts a comment.
  OneLine = 1,
  Full = 2,
};

struct ScriptWord : Word {
  // As it was typed.
  Bytes source;
  // Where it stands with no quotes or escapes: the lines of a heredoc, or a value in raw RESP.
  std::optional<Bytes> verbatim;
  // In raw RESP, the digits of its length.
  Bytes respLength;
};

// One line of a script, with those that it goes on in, or one command in raw RESP. It borrows the script's
// text.
struct Statement {
  enum class Kind {
    Command,
    Repeat,
    Advance,
    Client,
    Disconnect,
    Reset,
    BigKeys,
    MemKeys,
    Crash,
    Replica,
    Failover,
    Cluster,
    Nodes,
    Node,
    Stop,
    Start,
    Partition,
    Heal,
    Skew,
    Migrate,
    Fault,
    As,
    Deny,
    // HELP, CLEAR, QUIT and EXIT, which a console answers itself.
    Console,
    Invalid,
    // In a transcript, a line without a prompt.
    RecordedOutput,
  };

  Kind kind = Kind::Command;
  SourceLine line;
  std::vector<ScriptWord> words;
  // Where the command starts among the words, after a leading count or `:repeat N`.
  size_t commandStart = 0;
  int64_t times = 1;
  Millis duration = 0;
  // The word that names a node; 0 if none does.
  size_t nodeWord = 0;
  // How many nodes, or how many keys of `slot` to move.
  std::optional<size_t> count;
  int slot = 0;
  std::vector<Diagnostic> diagnostics;

  // How it was written. `source` is all of its lines, without the end of the last.
  // `Foreign` is for another program, and has the kind of recorded output.
  enum class Form { Line, Shell, Foreign, Resp, Unread };
  Form form = Form::Line;
  Bytes source;
  // With one separator after it, if there is one.
  Bytes prompt;
  // At most one a line.
  std::vector<Bytes> comments;

  // How the client that it was written for prints a reply.
  enum class Format { Terminal, Raw, Other };
  Format format = Format::Terminal;
  // The database that redis-cli's `-n` or MONITOR's line names for it.
  std::optional<int> database;
  // It is the first after a `redis-cli` that has no command.
  bool opensSession = false;
  // That of redis-cli's `-a` or `-u`.
  std::optional<ScriptWord> password;
  std::optional<std::string> user;

  bool sendsCommand() const { return kind == Kind::Command || kind == Kind::Repeat; }

  void remark(Remark what, Bytes piece, Bytes subject) {
    if (!diagnostics.emplace_back(what, line, piece, subject).isWarning()) kind = Kind::Invalid;
  }
  void remark(Remark what, const ScriptWord& word) { remark(what, word.source, word.text); }
};

}  // namespace kvlab
