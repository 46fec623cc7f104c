#include "base/profiles/shared.hpp"
#include "base/settings.hpp"

namespace kvlab {
namespace profiles {
namespace {

constexpr OptionVersion kValkeySetVersions[] = {{"NX", "2.6.12"}, {"XX", "2.6.12"}, {"IFEQ", "8.1.0"}};
constexpr OptionVersion kValkeyHscanVersions[] = {
    {.option = "NOVALUES", .since = "8.0.0", .inCommandDocs = false}};
constexpr OptionVersion kValkeySetslotVersions[] = {{"TIMEOUT", "8.0.0"}};
constexpr OptionVersion kValkeyZscanVersions[] = {
    {.option = "NOSCORES", .since = "8.0.0", .inCommandDocs = false}};
constexpr OptionVersion kValkeyGeoVersions[] = {{"BYPOLYGON", "9.0.0"}};
constexpr OptionVersion kValkeyBgsaveVersions[] = {{"CANCEL", "8.1.0"}};
constexpr OptionVersion kValkeyShutdownVersions[] = {{"SAFE", "9.0.0"}, {"FAILOVER", "9.0.0"}};

// The commands that Valkey has written anew are in files of their own, with `.vendor` in their specs.
constexpr CommandEdit kValkey91Edits[] = {
    kFourBitOperators,
    kXaddWithoutPolicies,
    kXtrimWithoutPolicies,
    kXreadgroupWithoutClaim,
    kZunionWithoutCount,
    kZinterWithoutCount,
    kZunionstoreWithoutCount,
    kZinterstoreWithoutCount,
    kSubscribesWhenFull,
    {.commands = {"set"},
     .syntax = "SET key value [NX|XX|IFEQ ifeq-value] [GET] "
               "[EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL]",
     .optionVersions = kValkeySetVersions},
    {.commands = {"msetex"}, .since = "9.1.0"},
    {.commands = {"bitcount"}, .syntax = "BITCOUNT key [start [end [BYTE|BIT]]]"},
    {.commands = {"hscan"}, .optionVersions = kValkeyHscanVersions},
    {.commands = {"zscan"},
     .syntax = "ZSCAN key cursor [MATCH pattern] [COUNT count] [NOSCORES]",
     .optionVersions = kValkeyZscanVersions},
    {.commands = {"geosearch"},
     .syntax = "GEOSEARCH key "
               "[FROMMEMBER member|FROMLONLAT longitude latitude] "
               "<BYRADIUS radius <M|KM|FT|MI>|BYBOX width height <M|KM|FT|MI>|"
               "BYPOLYGON num-vertices longitude latitude [longitude latitude ...]> "
               "[ASC|DESC] [COUNT count [ANY]] [WITHCOORD] [WITHDIST] [WITHHASH]",
     .arity = -7,
     .optionVersions = kValkeyGeoVersions},
    {.commands = {"geosearchstore"},
     .syntax = "GEOSEARCHSTORE destination source "
               "[FROMMEMBER member|FROMLONLAT longitude latitude] "
               "<BYRADIUS radius <M|KM|FT|MI>|BYBOX width height <M|KM|FT|MI>|"
               "BYPOLYGON num-vertices longitude latitude [longitude latitude ...]> "
               "[ASC|DESC] [COUNT count [ANY]] [STOREDIST]",
     .arity = -8,
     .optionVersions = kValkeyGeoVersions},
    {.commands = {"client|list"},
     .syntax = "CLIENT LIST [TYPE <NORMAL|MASTER|REPLICA|PUBSUB>] [ID client-id [client-id ...]] "
               "[USER username] [ADDR ip:port] [LADDR ip:port] [SKIPME <YES|NO>] "
               "[MAXAGE seconds] [NAME name] [IDLE seconds] [FLAGS flags] [LIB-NAME name] [LIB-VER version] "
               "[DB db] "
               "[CAPA capability] [IP ip] [not-filter value ...]"},
    {.commands = {"client|kill"},
     .syntax = "CLIENT KILL [ip:port] [ID client-id [client-id ...]] [TYPE <NORMAL|MASTER|REPLICA|PUBSUB>] "
               "[USER username] [ADDR ip:port] [LADDR ip:port] [SKIPME <YES|NO>] "
               "[MAXAGE seconds] [NAME name] [IDLE seconds] [FLAGS flags] [LIB-NAME name] [LIB-VER version] "
               "[DB db] "
               "[CAPA capability] [IP ip] [not-filter value ...]"},
    {.commands = {"bgsave"}, .syntax = "BGSAVE [SCHEDULE|CANCEL]", .optionVersions = kValkeyBgsaveVersions},
    {.commands = {"shutdown"},
     .syntax = "SHUTDOWN [NOSAVE|SAVE] [NOW] [FORCE] [SAFE] [FAILOVER] [ABORT]",
     .optionVersions = kValkeyShutdownVersions},
    {.commands = {"client|caching client|getname client|getredir client|id client|no-evict client|no-touch "
                  "client|reply client|setinfo client|setname select"},
     .flags = "+allow_busy"},
    {.commands = {"client|reply multi watch"}, .flags = "+no_multi"},
    {.commands = {"cluster|keyslot cluster|replicas cluster|slaves cluster|count-failure-reports"},
     .flags = "-loading"},
    {.commands = {"cluster|setslot"},
     .syntax =
         "CLUSTER SETSLOT slot <STABLE|IMPORTING node-id|MIGRATING node-id|NODE node-id> [TIMEOUT timeout]",
     .optionVersions = kValkeySetslotVersions},
    {.commands = {"memory|purge"}, .flags = "+loading"},
    {.commands = {"script|exists script|flush"}, .flags = "+stale"},
    {.commands = {"*"}, .flags = "-deprecated"},
};

constexpr Bytes kValkey91LeftOut[] = {"CLUSTERSCAN", "CLUSTER CANCELSLOTMIGRATIONS", "CLUSTER FLUSHSLOT",
                                      "CLUSTER GETSLOTMIGRATIONS", "CLUSTER MIGRATESLOTS"};

constexpr Rewording kValkey91Rewordings[] = {
    kUnbalancedXreadWithoutPlus,
    kFewerEventLetters,
    {"skip_slowlog", "skip_commandlog"},
    {"subexpiry", "keys_with_volatile_items"},
    {"expired_subkeys", "expired_fields"},
    {"redis_mode", "server_mode"},
    {"ERR invalid numkeys value", "ERR invalid numkeys value or out of range"},
    {"ERR wrong number of key-value pairs", "ERR syntax error"},
    {"ERR This Redis instance is not configured to use an ACL file. You may want to specify users via the "
     "ACL "
     "SETUSER command and then issue a CONFIG REWRITE (assuming you have a Redis configuration file set) in "
     "order "
     "to store users in the Redis configuration.",
     "ERR This instance is not configured to use an ACL file. You may want to specify users via the ACL "
     "SETUSER "
     "command and then issue a CONFIG REWRITE (assuming you have a configuration file set) in order to store "
     "users in the configuration."},
    {"NOSCRIPT No matching script. Please use EVAL.", "NOSCRIPT No matching script."},
    {"ERR Unknown Redis command called from script", "ERR Unknown command called from script"},
    {"ERR Wrong number of args calling Redis command from script",
     "ERR Wrong number of args calling command from script"},
    {"ERR This Redis command is not allowed from script",
     "ERR This Valkey command is not allowed from script"},
    {"ERR Please specify at least one argument for this redis lib call",
     "ERR Please specify at least one argument for this call"},
    {"ERR Lua redis lib command arguments must be strings or integers",
     "ERR Command arguments must be strings or integers"},
};

constexpr SettingDefault kValkey91Defaults[] = {{&Settings::lazyfreeLazyEviction, 1},
                                                {&Settings::lazyfreeLazyExpire, 1},
                                                {&Settings::lazyfreeLazyServerDel, 1},
                                                {&Settings::lazyfreeLazyUserDel, 1},
                                                {&Settings::lazyfreeLazyUserFlush, 1}};

constexpr StoredDefault kValkey91StoredDefaults[] = {{"hide-user-data-from-log", "yes"},
                                                     {"repl-backlog-size", "10485760"},
                                                     {"replica-lazy-flush", "yes"},
                                                     {"syslog-ident", "valkey"}};

constexpr ExtraInfo kValkey91Info[] = {
    {"Server", "valkey_release_stage:ga clients_hz:10 availability_zone:"},
    {"Memory", "mem_replicas_repl_buffer:0 mem_cluster_slot_import:0 mem_cluster_slot_export:0"},
    {"Persistence", "slot_migration_fork_in_progress:0"},
    {"Stats",
     "total_net_cluster_slot_import_bytes:0 total_net_cluster_slot_export_bytes:0 "
     "expired_keys_with_volatile_items_stale_perc:0.00 io_threaded_freed_objects:0 "
     "io_threaded_accept_processed:0 io_threaded_poll_processed:0 acl_access_denied_db:0"},
    {"Replication", "replicas_waiting_psync:0"}};

}  // namespace
}  // namespace profiles

using enum Quirk;

constexpr Profile kValkey91{
    .name = "valkey-9.1",
    .vendor = Vendor::Valkey,
    .version = "9.1.0",
    .redisVersion = "7.2.4",
    .quirks = {FieldDeadlinesNeedTable,
               SeventeenDecimalCoordinates,
               StrictDoubleRange,
               DecimalDoublesOnly,
               PastDeadlinesExpire,
               SetEventBeforeExpire,
               ExclusiveConditions,
               OpenEndedBitRange,
               ChecksScanType,
               NamesMissingPlace,
               UncheckedEntriesRead,
               LagCountsTrimmed,
               LastEntryIsLastId,
               IdleTrimIsNoChange,
               AlwaysListsArguments,
               NamesRefusedInTransaction,
               ReadonlyWithoutCluster,
               UnnamedScriptErrors,
               UncheckedArityInAclCheck,
               LatencyTotals,
               LogsLargeTraffic,
               ConvertsForLongestMember,
               ScriptStringsStayText,
               RequiresPayloadChecksum,
               TimeBeforeKey,
               MoreClientFilters,
               FlattensScriptErrors,
               AclDatabases},
    .commandEdits = profiles::kValkey91Edits,
    .leftOut = profiles::kValkey91LeftOut,
    .absent = {.commands = {"ar* v* hotkeys trimslots cluster|migration"},
               .parameters = {"aof-disable-auto-gc dynamic-hz io-threads-do-reads",
                              &profiles::kRedis8Parameters},
               .parameterChoices = profiles::kRedis8Choices,
               .eventLetters = profiles::kRedis8EventLetters,
               .infoFields = {"atomicvar_api", &profiles::kRedis8Info},
               .clientFields = profiles::kRedis8ClientFields,
               .categories = profiles::kRedis8Categories,
               .streamFields = profiles::kRedis8StreamFields,
               .luaNames = {"cjson.decode_array_with_array_mt"}},
    .rewordings = profiles::kValkey91Rewordings,
    .defaults = profiles::kValkey91Defaults,
    .storedDefaults = profiles::kValkey91StoredDefaults,
    .extraInfo = profiles::kValkey91Info,
    .luaTable = "server",
    .memory = {.countsRounding = true,
               .keys = KeyLayout::InObjectOverPointer,
               .tables = TableLayout::CacheLines,
               .hashMetadata = 8,
               .longestEmbedded = 116,
               .quicklistHeader = 40,
               .sortedSetHeader = 544,
               .sortedSetRounding = 104,
               .memberPrefix = 1,
               .fieldDeadline = 8,
               .streamHeader = 80,
               .groupHeader = 40,
               .pendingEntry = 24,
               .indexesReferences = false},
    .rdb = {.version = 80, .lastType = 22, .streamType = 21},
};

}  // namespace kvlab
