#include "lab/remote/obstacles.hpp"

#include "lab/remote/server_wide.hpp"
#include "lab/script/reader.hpp"
#include "lab/script/variables.hpp"

namespace kvlab {
namespace {

// A directive is for the lab alone unless it is listed here.
bool runsAnywhere(Statement::Kind kind) {
  using enum Statement::Kind;
  constexpr std::array kKinds{Command, Repeat, Advance, Client, Disconnect, Console, Invalid, RecordedOutput};
  return std::ranges::contains(kKinds, kind);
}

// Whether it would leave later replies missing, or the connection speaking something other than RESP.
bool silencesReplies(Argv argv) {
  if (equalsIgnoreCase(argv[0], "SYNC") || equalsIgnoreCase(argv[0], "PSYNC")) return true;
  return argv.size() >= 3 && equalsIgnoreCase(argv[0], "CLIENT") && equalsIgnoreCase(argv[1], "REPLY") &&
         (equalsIgnoreCase(argv[2], "OFF") || equalsIgnoreCase(argv[2], "SKIP"));
}

}  // namespace

void writeObstacles(JsonWriter& json, Bytes script) {
  const auto list = json.array();
  ScriptReader reader(script);
  CommandWords words;
  while (const std::optional<Statement> statement = reader.next()) {
    const auto write = [&](Bytes kind, Bytes subject) {
      const auto object = json.object();
      json.field("line", statement->line.number);
      json.field("kind", kind);
      json.field("subject", subject);
    };
    if (!runsAnywhere(statement->kind)) {
      write(statement->kind == Statement::Kind::Cluster ? "needs-cluster" : "lab-only",
            lowercase(statement->words[0].text));
    }
    if (!statement->sendsCommand()) continue;
    // A variable becomes a number, which is no part of a command's name.
    words.read(*statement);
    const Argv argv = words.expand({});
    if (equalsIgnoreCase(argv[0], "KVLAB")) {
      write("lab-only", "KVLAB");
    } else if (silencesReplies(argv)) {
      std::string start(argv[0]);
      for (const Bytes word : argv.subspan(1, std::min<size_t>(argv.size() - 1, 2)))
        start += fmt::format(" {}", word);
      write("no-replies", start);
    } else if (const std::string effect = serverWideEffect(argv); !effect.empty()) {
      write("server-wide", effect);
    }
  }
}

}  // namespace kvlab
