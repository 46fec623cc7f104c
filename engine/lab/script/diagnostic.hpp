#pragma once

#include <string>

#include "base/text.hpp"

namespace kvlab {

enum class Remark {
  // Warnings: the line still runs.
  CurlyQuotes,
  TrailingSemicolon,
  QuotedVariable,
  CommentAsValue,
  ValueAsComment,
  BackslashAsValue,
  UnfinishedLine,
  CommandAsArguments,
  IndentedCommand,
  DivertedReply,
  // Hints beside the server's own error.
  OtherVersion,
  DeniedCommand,
  // Warnings that a line is not run.
  ShellCall,
  ForeignLine,
  UnknownPrompt,
  AboveFirstPrompt,
  UnpromptedCommand,
  // Errors.
  UnclosedQuote,
  TextAfterQuote,
  UnclosedHeredoc,
  BadCount,
  TooManyRepeats,
  UnknownDirective,
  DirectiveArguments,
  BadDuration,
  BadClientName,
  UnknownClient,
  TooManyClients,
  ClockLimit,
  NoReplica,
  OtherDatabases,
  UnknownNode,
  BadNodeCount,
  LayoutIsSet,
  NodeIsStopped,
  FormerPrimaryRuns,
  OneDumpFile,
  NoCluster,
  BadSlot,
  SlotIsMoving,
  MigrationFailed,
  BadFault,
  TooManyFaults,
  NotForClients,
  UnknownServer,
  KeyBeyondServer,
  WaitsForEver,
  ScriptTooLong,
  TooManyWords,
  TooMuchOutput,
  OutOfMemory,
  // Errors after which nothing more is read, since a value could be taken for a command.
  RespCutOff,
  RespHeader,
  RespLength,
  RespLineEnds,
  RespStrayLength,
  SnapshotAsScript,
  Manifest,
  // Errors that the server answers itself, and that lint foresees.
  UnknownCommand,
  UnknownSubcommand,
  WrongArity,
  NotImplemented,
};

struct SourceLine {
  size_t number = 1;
  Bytes text;
};

// A remark on a piece of a script.
struct Diagnostic {
  // `piece` is a part of the line's text, or of the lines below it.
  Diagnostic(Remark remark, const SourceLine& source, Bytes piece, Bytes about);
  // About a whole line, whose text is no longer at hand.
  Diagnostic(Remark remark, size_t lineNumber, Bytes about)
      : Diagnostic(remark, {lineNumber, ""}, "", about) {}

  bool isWarning() const { return remark <= Remark::UnpromptedCommand; }
  Bytes id() const;
  // Its id and subject in JSON, from which web/core makes the sentence.
  std::string text() const;

  Remark remark;
  size_t line;
  // From 1, in UTF-16 units, as editors count.
  size_t column;
  size_t endColumn;
  // Printable.
  std::string subject;
  // For OtherVersion: the server that lacks the subject, and the release that brought it.
  std::string server;
  std::string since;
};

}  // namespace kvlab
