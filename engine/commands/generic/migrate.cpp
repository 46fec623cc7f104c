// MIGRATE reaches the lab's own nodes, and never a network.
#include "nodes/topology.hpp"
#include "persistence/rdb/payload.hpp"

namespace kvlab::commands::generic {
namespace {

constexpr size_t kMigratedKeyAt = 3;

// Past the options that come before KEYS; the end if there is no such word.
size_t placeOfKeysWord(Argv argv) {
  size_t place = 6;
  for (; place < argv.size() && !isKeyword(argv[place], "KEYS"); ++place) {
    if (isKeyword(argv[place], "AUTH2")) {
      place += 2;
    } else if (isKeyword(argv[place], "AUTH")) {
      ++place;
    }
  }
  return std::min(place, argv.size());
}

void findMigratedKeys(Argv argv, std::vector<Bytes>& keys) {
  const size_t place = placeOfKeysWord(argv);
  if (place == argv.size()) return;
  keys.clear();
  if (argv[kMigratedKeyAt].empty()) keys.append_range(argv.subspan(place + 1));
}

constexpr OptionVersion kMigrateOptionVersions[] = {
    {"COPY", "3.0.0"}, {"REPLACE", "3.0.0"}, {"AUTH", "4.0.7"}, {"AUTH2", "6.0.0"}, {"KEYS", "3.0.6"}};

constexpr CommandSpec kMigrate{
    .syntax =
        "MIGRATE host port key destination-db timeout [COPY] [REPLACE] [AUTH password|AUTH2 username "
        "password] [KEYS key [key ...]]",
    .since = "2.6.0",
    .optionVersions = kMigrateOptionVersions,
    .flags = Flag::Write | Flag::MovesKeys,
    .keys = {.first = kMigratedKeyAt, .last = kMigratedKeyAt, .findMore = findMigratedKeys},
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Delete,
    .categories = Category::Dangerous,
    .tips = Tip::NondeterministicOutput,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Scanned}}},
    .summary =
        "Moves keys to another of the lab's nodes. This server does nothing else until they are there.",
};

struct MigrateOptions {
  bool copies = false;
  bool replaces = false;
  Argv credentials;

  explicit MigrateOptions(Args& args) {
    while (!args.done()) {
      if (args.accept("COPY")) {
        copies = true;
      } else if (args.accept("REPLACE")) {
        replaces = true;
      } else if (args.accept("AUTH", 1)) {
        credentials = args.takeSome(1);
      } else if (args.accept("AUTH2", 2)) {
        credentials = args.takeSome(2);
      } else if (!args.accept("KEYS")) {
        fail(kSyntaxError);
      } else if (args.all()[kMigratedKeyAt].empty()) {
        return;
      } else {
        fail("ERR When using MIGRATE KEYS option, the key argument must be set to the empty string");
      }
    }
  }
};

// A client of the target for as long as the command runs.
class TargetClient {
 public:
  // The lab's own MIGRATE, which has no client id, needs no password.
  TargetClient(Server& server, const Client& sender) : server_(server), client_(server.connect()) {
    client_.authenticated |= sender.id == 0;
  }
  TargetClient(const TargetClient&) = delete;
  TargetClient& operator=(const TargetClient&) = delete;
  ~TargetClient() {
    server_.abandonWait(client_);
    server_.disconnect(client_);
  }

  // Empty for success.
  std::string errorOf(Argv argv) {
    if (!client_.wait && !client_.closing) server_.execute(client_, argv);
    const std::string reply = std::exchange(client_.output, {});
    if (reply.empty()) return "IOERR error or timeout reading to target instance";
    if (!reply.starts_with('-')) return {};
    return fmt::format("ERR Target instance replied with error: {}", reply.substr(1, reply.size() - 3));
  }

 private:
  Server& server_;
  Client& client_;
};

Node& reachTarget(Call& call, Bytes host, Bytes port) {
  const Node& source = call.server.node();
  const std::vector<Node*>& nodes = source.topology().nodes();
  const bool isThisHost = host == Cluster::hostFor(call.client) || host == "127.0.0.1" || host == "localhost";
  const auto found =
      std::ranges::find_if(nodes, [&](const Node* node) { return parseInteger(port) == node->port(); });
  const bool isInLab = isThisHost && found != nodes.end() && *found != &source;
  // A transcript that names a server of its author's cannot be judged here.
  if (!isInLab && call.notes) call.notes->noteLeftOut("MIGRATE", call.db.index(), call.args.all());
  if (!isInLab || source.isCutOff() || (*found)->isCutOff() || (*found)->isStopped())
    fail("IOERR error or timeout writing to target instance");
  return **found;
}

void migrate(Call& call) {
  const auto [host, port, single, dbWord, timeoutWord] = call.args.take<Bytes, Bytes, Bytes, Bytes, Bytes>();
  const MigrateOptions options(call.args);
  toInteger(timeoutWord);
  const Decimal db(toInteger(dbWord));
  std::vector<Bytes> keys = kMigrate.keys.find(call.args.all());
  std::erase_if(keys, [&](Bytes key) { return !call.db.find(key); });
  if (keys.empty()) return call.reply.status("NOKEY");

  Server& server = reachTarget(call, host, port).server();
  const double busyBefore = server.lifetime().busyMicros;
  TargetClient target(server, call.client);
  std::string error;
  if (!options.credentials.empty()) {
    std::vector<Bytes> login{"AUTH"};
    login.append_range(options.credentials);
    error = target.errorOf(login);
  }
  if (error.empty()) error = target.errorOf(std::array<Bytes, 2>{"SELECT", db});
  if (!error.empty()) fail(error);

  uint64_t elements = 0;
  for (const Bytes key : keys) {
    const KeyEntry* entry = call.db.peek(key);
    if (!entry) continue;
    const Record& record = entry->value;
    elements += record.value->length();
    const std::string payload = rdb::dump(call.context, *record.value);
    const Decimal ttl(record.hasDeadline() ? std::max<Millis>(record.deadline - call.now(), 1) : 0);
    std::vector<Bytes> restore{call.context.settings.cluster ? "RESTORE-ASKING" : "RESTORE", key, ttl,
                               payload};
    if (options.replaces) restore.emplace_back("REPLACE");
    if (std::string refusal = target.errorOf(restore); !refusal.empty()) {
      if (error.empty()) error = std::move(refusal);
    } else if (!options.copies) {
      call.db.remove(key);
      if (call.substitute.empty()) call.substitute.emplace_back("DEL");
      call.substitute.emplace_back(key);
      call.countChanges(1);
    }
  }
  call.measure(Quantity::Scanned, elements);
  call.server.stall(server.lifetime().busyMicros - busyBefore, call.context.work.estimateMicros());
  if (!error.empty()) fail(error);
  call.reply.ok();
}

}  // namespace

std::span<const Command> migrateCommands() {
  static constexpr Command kCommands[] = {{kMigrate, migrate}};
  return kCommands;
}

}  // namespace kvlab::commands::generic
