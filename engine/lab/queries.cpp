#include "lab/queries.hpp"

#include <algorithm>
#include <utility>

#include "lab/picture/picture.hpp"
#include "lab/report/command_docs.hpp"
#include "lab/report/growth.hpp"
#include "lab/report/node_report.hpp"
#include "lab/report/prefixes.hpp"
#include "lab/report/rdb_report.hpp"
#include "lab/script/lint.hpp"
#include "lab/status.hpp"

namespace kvlab {
namespace {

// A query that is being answered. web/core/queries.ts has checked the ranges of its numbers.
struct Query {
  Environment& lab;
  Queries::Browsing& browsing;
  Argv arguments;
  JsonWriter json{};

  std::optional<Bytes> find(Bytes name) const {
    for (size_t index = 0; index + 1 < arguments.size(); index += 2) {
      if (arguments[index] == name) return arguments[index + 1];
    }
    return std::nullopt;
  }
  Bytes text(Bytes name) const { return find(name).value_or(""); }
  template <typename Number>
  Number number(Bytes name, Number otherwise) const {
    return static_cast<Number>(parseInteger(text(name)).value_or(otherwise));
  }

  // The one that is named; or in a cluster the one that has the key; or that of 'main'.
  Node& node() const {
    const Topology& topology = lab.topology();
    if (Node* named = topology.find(text("node"), lab.node())) return *named;
    const std::optional<Bytes> key = find("key");
    if (!key || !topology.cluster() || lab.server().keyspace()[0].peek(*key)) return lab.node();
    for (size_t shard = 0; shard < topology.shardCount(); ++shard) {
      if (Node* primary = topology.shard(shard).primary; primary->server().keyspace()[0].peek(*key))
        return *primary;
    }
    return lab.node();
  }
  Millis now() const { return node().server().now(); }
  const Keyspace& keyspace() const { return node().server().keyspace(); }

  // They point into a server, which a reset or a restart replaces.
  Queries::Browsing& browsers() const {
    const std::tuple server(lab.generation(), lab.topology().restarts(), &node());
    if (browsing.server != server) browsing = {.keys = {}, .value = {}, .server = server};
    return browsing;
  }
  const Database& db() const { return keyspace()[number("db", 0)]; }
  Page page() const { return {number<uint32_t>("offset", 0), number<uint32_t>("limit", 100)}; }
};

struct NamedQuery {
  Bytes name;
  void (*write)(Query&);
};

constexpr auto kQueries = std::to_array<NamedQuery>({
    {"status", [](Query& query) { writeStatus(query.json, query.lab); }},
    {"commands", [](Query& query) { writeCommandDocs(query.json, query.lab.commands()); }},
    {"lint",
     [](Query& query) { writeDiagnostics(query.json, lint(query.text("script"), query.lab.commands())); }},
    {"keys",
     [](Query& query) {
       const Bytes pattern = query.find("pattern").value_or("*");
       query.browsers().keys.writePage(query.json, query.db(), pattern, query.page(), query.find("locate"),
                                       query.now());
     }},
    {"databases",
     [](Query& query) {
       const auto array = query.json.array();
       for (int index = 0; index < query.keyspace().count(); ++index) {
         if (query.keyspace()[index].size() > 0) query.json.value(index);
       }
     }},
    {"inspect",
     [](Query& query) {
       query.browsers().value.writePage(query.json, query.db(), query.text("key"), query.page(),
                                        query.node().server().valueChanges(), query.now());
     }},
    {"prefixes",
     [](Query& query) {
       writePrefixes(query.json, query.keyspace(), query.number("db", 0), query.text("prefix"));
     }},
    {"growth", [](Query& query) { writeGrowth(query.json, query.db(), query.text("key")); }},
    {"nodes", [](Query& query) { writeNodeReport(query.json, query.lab.topology()); }},
    {"picture",
     [](Query& query) {
       const picture::Request request{query.number("db", -1), query.find("key"),
                                      query.text("large") == "true"};
       Server& server = query.node().server();
       const TraceRecorder& recorder = query.lab.clients().recorder();
       const TraceRecorder none;
       query.json.literal(picture::draw(server, recorder.isOf(server) ? recorder : none, request));
     }},
    {"keyBeyond",
     [](Query& query) {
       const Profile* profile = findProfile(query.text("server"));
       std::optional<std::string> key;
       for (const Node* node : query.lab.topology().nodes()) {
         if (profile && !key) key = rdb::firstKeyBeyond(node->server().keyspace(), *profile);
       }
       const auto object = query.json.object();
       query.json.field("key", key);
     }},
    {"rdbHeader",
     [](Query& query) { writeHeader(query.json, rdb::peekHeader(query.text("file")), query.lab.now()); }},
});

}  // namespace

std::string Queries::answer(Argv words) {
  const auto found = std::ranges::find(kQueries, words[0], &NamedQuery::name);
  if (found == kQueries.end()) return {};
  Query query{environment_, browsing_, words.subspan(1)};
  found->write(query);
  return query.json.take();
}

}  // namespace kvlab
