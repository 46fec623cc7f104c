#include "lab/script/directives.hpp"

#include <span>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "lab/other_servers.hpp"
#include "lab/script/fault_words.hpp"
#include "protocol/printable.hpp"
#include "runtime/slots.hpp"

namespace kvlab {
namespace {

using Kind = Statement::Kind;

// What strtol would read whole, which is how redis-cli tells a leading count from a command.
bool looksLikeCount(Bytes word) {
  if (word.empty()) return true;
  if (word[0] == '-' || word[0] == '+') word.remove_prefix(1);
  return !word.empty() && std::ranges::all_of(word, isDigit);
}

void readCount(Statement& statement, size_t position) {
  const ScriptWord& word = statement.words[position];
  const bool positive = looksLikeCount(word.text) && !word.text.starts_with('-') &&
                        word.text.find_first_not_of("+0") != Bytes::npos;
  const auto count = parseUnsigned(word.text);
  statement.commandStart = position + 1;
  if (!positive) {
    statement.remark(Remark::BadCount, word);
  } else if (!count || *count > limits::kRepeats) {
    statement.remark(Remark::TooManyRepeats, word);
  } else {
    statement.times = static_cast<int64_t>(*count);
  }
}

void readDuration(Statement& statement, size_t position) {
  std::string text = statement.words[position].text;
  for (const ScriptWord& word : std::span(statement.words).subspan(position + 1)) text += " " + word.text;
  const bool isSigned = statement.kind == Kind::Skew && (text.starts_with('-') || text.starts_with('+'));
  if (const auto duration = parseDuration(Bytes(text).substr(isSigned ? 1 : 0))) {
    statement.duration = text.starts_with('-') ? -*duration : *duration;
  } else {
    const Bytes piece(statement.words[position].source.begin(), statement.words.back().source.end());
    statement.remark(Remark::BadDuration, piece, text);
  }
}

// Empty, with a remark, unless the word is a whole number in that range.
std::optional<size_t> readNumber(Statement& statement, size_t position, int64_t least, int64_t most,
                                 Remark remark) {
  const int64_t number = parseInteger(statement.words[position].text).value_or(-1);
  if (number >= least && number <= most) return static_cast<size_t>(number);
  statement.remark(remark, statement.words[position]);
  return std::nullopt;
}

// False unless it is a directive about nodes, with the words that its syntax asks for.
bool readNodeDirective(Statement& statement) {
  const size_t arguments = statement.words.size() - 1;
  const auto isLag = [&](size_t position) { return equalsIgnoreCase(statement.words[position].text, "LAG"); };
  switch (statement.kind) {
    case Kind::Cluster:
    case Kind::Nodes:
      if (arguments == 1)
        statement.count = readNumber(statement, 1, 1, limits::kShards, Remark::BadNodeCount);
      return arguments == 1 || (arguments == 0 && statement.kind == Kind::Cluster);
    case Kind::Node:
    case Kind::Crash:
    case Kind::Failover:
    case Kind::Stop:
    case Kind::Start:
    case Kind::Partition:
      statement.nodeWord = arguments == 1 ? 1 : 0;
      return arguments == 1 || (arguments == 0 && statement.kind != Kind::Node);
    case Kind::Replica:
      statement.nodeWord = arguments >= 3 && isLag(2) ? 1 : 0;
      if (arguments < 2 || !isLag(statement.nodeWord + 1)) return false;
      readDuration(statement, statement.nodeWord + 2);
      return true;
    case Kind::Skew:
      if (arguments == 0) return false;
      statement.nodeWord = arguments > 1 && isLower(toLower(statement.words[1].text[0])) ? 1 : 0;
      readDuration(statement, statement.nodeWord + 1);
      return true;
    case Kind::Migrate:
      if (arguments != 2 && arguments != 3) return false;
      statement.nodeWord = 2;
      statement.slot = static_cast<int>(readNumber(statement, 1, 0, kSlots - 1, Remark::BadSlot).value_or(0));
      if (arguments == 3) statement.count = readNumber(statement, 3, 0, limits::kRepeats, Remark::BadCount);
      return true;
    case Kind::Fault:
      if (arguments > 0) readFault(statement);
      return arguments > 0;
    default:
      return false;
  }
}

void interpretDirective(Statement& statement) {
  const ScriptWord& name = statement.words[0];
  const DirectiveSpec* directive = findDirective(name.text);
  if (!directive) {
    statement.remark(Remark::UnknownDirective, name);
    return;
  }
  statement.kind = directive->kind;
  if (readNodeDirective(statement)) return;
  const size_t arguments = statement.words.size() - 1;
  const bool namesClient = directive->kind == Kind::Client || directive->kind == Kind::Disconnect;
  if (directive->kind == Kind::Advance && arguments >= 1) {
    readDuration(statement, 1);
  } else if (directive->kind == Kind::Repeat && arguments >= 2 &&
             !statement.words[2].source.starts_with(':')) {
    readCount(statement, 1);
  } else if (directive->kind == Kind::As && arguments == 1) {
    if (!findProfile(lowercase(statement.words[1].text)))
      statement.remark(Remark::UnknownServer, statement.words[1]);
  } else if (directive->kind == Kind::Deny) {
    for (const ScriptWord& word : std::span(statement.words).subspan(1)) {
      if (!isCommandAnywhere(spelledAsCommand(word.text))) statement.remark(Remark::UnknownCommand, word);
    }
  } else if (namesClient && arguments == 1) {
    if (!isClientName(statement.words[1].text)) statement.remark(Remark::BadClientName, statement.words[1]);
  } else if (directive->syntax != directive->name() || arguments != 0) {
    statement.remark(Remark::DirectiveArguments, name.source, directive->syntax);
  }
}

}  // namespace

const DirectiveSpec* findDirective(Bytes name) {
  const auto found = std::ranges::find_if(
      kDirectives, [&](const DirectiveSpec& directive) { return equalsIgnoreCase(directive.name(), name); });
  return found == kDirectives.end() ? nullptr : &*found;
}

std::vector<std::string> deniedBy(const Statement& statement) {
  std::vector<std::string> names;
  for (const ScriptWord& word : std::span(statement.words).subspan(1))
    names.push_back(spelledAsCommand(word.text));
  return names;
}

bool isClientName(Bytes name) {
  constexpr size_t kLongestName = 64;
  size_t characters = 0;
  for (; !name.empty(); ++characters) {
    const CodePoint character = firstCodePoint(name);
    const char byte = name[0];
    const bool allowed =
        character.length > 1
            ? character.value >= U'À' && printable(name.substr(0, character.length))[0] != '\\'
            : isDigit(byte) || isLower(toLower(byte)) || Bytes("-_.:").contains(byte);
    if (!allowed) return false;
    name.remove_prefix(character.length);
  }
  return characters > 0 && characters <= kLongestName;
}

void interpret(Statement& statement) {
  // In a script, KVLAB before a directive changes nothing.
  const bool isWrapped = statement.words.size() > 1 && equalsIgnoreCase(statement.words[0].text, "KVLAB");
  if (isWrapped && statement.words[1].source.starts_with(':')) statement.words.erase(statement.words.begin());
  const ScriptWord& first = statement.words[0];
  const auto isWord = [&](Bytes word) { return equalsIgnoreCase(first.text, word); };
  if (first.source.starts_with(':')) {
    interpretDirective(statement);
  } else if (statement.words.size() > 1 && looksLikeCount(first.text)) {
    readCount(statement, 0);
  } else if (isWord("HELP") || isWord("?") || isWord("CLEAR") || isWord("QUIT") || isWord("EXIT")) {
    statement.kind = Kind::Console;
  }
}

}  // namespace kvlab
