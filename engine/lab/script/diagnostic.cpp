#include "lab/script/diagnostic.hpp"

#include <array>

#include "base/limits.hpp"
#include "lab/report/json_writer.hpp"
#include "lab/script/lines.hpp"
#include "protocol/printable.hpp"

namespace kvlab {
namespace {

// In the order of Remark. Their texts are `engine/diagnostics` in locales/.
constexpr auto kIds = std::to_array<Bytes>(
    {"curly-quotes",       "trailing-semicolon", "quoted-variable",   "comment-as-value",
     "value-as-comment",   "backslash-as-value", "unfinished-line",   "command-as-arguments",
     "indented-command",   "diverted-reply",     "other-version",     "denied-command",
     "shell-call",         "foreign-line",       "unknown-prompt",    "above-first-prompt",
     "unprompted-command", "unclosed-quote",     "text-after-quote",  "unclosed-heredoc",
     "bad-count",          "too-many-repeats",   "unknown-directive", "directive-arguments",
     "bad-duration",       "bad-client-name",    "unknown-client",    "too-many-clients",
     "clock-limit",        "no-replica",         "other-databases",   "unknown-node",
     "bad-node-count",     "layout-is-set",      "node-is-stopped",   "former-primary-runs",
     "one-dump-file",      "no-cluster",         "bad-slot",          "slot-is-moving",
     "migration-failed",   "bad-fault",          "too-many-faults",   "not-for-clients",
     "unknown-server",     "key-beyond-server",  "waits-for-ever",    "script-too-long",
     "too-many-words",     "too-much-output",    "out-of-memory",     "resp-cut-off",
     "resp-header",        "resp-length",        "resp-line-ends",    "resp-stray-length",
     "snapshot-as-script", "manifest",           "unknown-command",   "unknown-subcommand",
     "wrong-arity",        "not-implemented"});
static_assert(kIds.size() == static_cast<size_t>(Remark::NotImplemented) + 1);
// The texts give these figures.
static_assert(limits::kRepeats == 10'000'000 && limits::kClients == 10'000 &&
              limits::kScriptBytes == 64 * limits::kMegabyte && limits::kWords == 5'000'000 &&
              limits::kStepsBytes == 128 * limits::kMegabyte && limits::kShards == 16 &&
              limits::kFaults == 1000);

}  // namespace

Diagnostic::Diagnostic(Remark remark, const SourceLine& source, Bytes piece, Bytes about)
    : remark(remark), line(source.number) {
  const Bytes before = source.text.empty() ? Bytes() : Bytes(source.text.begin(), piece.begin());
  line += lineEndsIn(before);
  column = 1 + utf16Length(before.substr(before.find_last_of("\r\n") + 1));
  endColumn = column + utf16Length(piece.substr(0, piece.find_first_of("\r\n")));
  constexpr size_t kLongestSubject = 300;
  subject = printable(about.substr(0, characterStart(about, kLongestSubject)));
}

Bytes Diagnostic::id() const { return kIds[static_cast<size_t>(remark)]; }

std::string Diagnostic::text() const {
  JsonWriter json;
  {
    const auto object = json.object();
    json.field("id", id());
    json.field("subject", subject);
  }
  return json.take();
}

}  // namespace kvlab
