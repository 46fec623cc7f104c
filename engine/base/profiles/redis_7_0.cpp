#include "base/profiles/shared.hpp"
#include "base/settings.hpp"

namespace kvlab {
namespace profiles {
namespace {

constexpr CommandEdit kRedis70Edits[] = {
    kSetWithoutComparisons,
    kFourBitOperators,
    kXaddWithoutPolicies,
    kXtrimWithoutPolicies,
    kXreadgroupWithoutClaim,
    kZunionWithoutCount,
    kZinterWithoutCount,
    kZunionstoreWithoutCount,
    kZinterstoreWithoutCount,
    kSubscribesWhenFull,
    kHscanWithValues,
    kClientKillWithoutMaxage,
    kSinterstoreReadsDestination,
    {.commands = {"zrank"}, .syntax = "ZRANK key member", .arity = 3},
    {.commands = {"zrevrank"}, .syntax = "ZREVRANK key member", .arity = 3},
    {.commands = {"command|getkeys command|getkeysandflags"}, .arity = -4},
    {.commands = {"client|pause"}, .since = "2.9.50"},
    {.commands = {"blmove blpop brpop brpoplpush bzpopmax bzpopmin"}, .flags = "+noscript"},
    {.commands = {"wait"}, .flags = "-blocking +noscript"},
    {.commands = {"cluster|info cluster|keyslot cluster|myid cluster|nodes cluster|shards cluster|slots "
                  "cluster|replicas cluster|slaves cluster|count-failure-reports"},
     .flags = "-loading"},
    {.commands = {"acl|deluser acl|save acl|setuser client|setname config|resetstat config|rewrite"},
     .flags = "-request_policy:all_nodes -response_policy:all_succeeded"},
    {.commands = {"latency|reset"}, .flags = "-response_policy:agg_sum +response_policy:all_succeeded"},
    {.commands = {"msetnx"}, .flags = "+request_policy:multi_shard +response_policy:agg_min"},
    {.commands = {"randomkey scan"}, .flags = "-response_policy:special"},
    {.commands = {"psetex quit setex setnx"}, .flags = "-deprecated"},
};

constexpr Bytes kUnbalancedEitherRead =
    "ERR Unbalanced XREAD list of streams: for each stream key an ID or '$' must be specified.";

constexpr Rewording kRedis70Rewordings[] = {
    kFewerEventLetters,
    kDebugLevel,
    {kUnbalancedXread, kUnbalancedEitherRead},
    {"ERR Unbalanced 'xreadgroup' list of streams: for each stream key an ID or '>' must be specified.",
     kUnbalancedEitherRead},
    {"ERR redis.set_repl() requires one argument.", "ERR redis.set_repl() requires two arguments."},
};

constexpr SettingDefault kRedis70Defaults[] = {{&Settings::setMaxListpackEntries, 0}};

}  // namespace
}  // namespace profiles

using enum Quirk;

constexpr Profile kRedis70{
    .name = "redis-7.0",
    .version = "7.0.12",
    .quirks = {NoListpackLists,
               NoListpackSets,
               NoSizeHints,
               SeventeenDigits,
               UncheckedTimeouts,
               LateConsumers,
               UncheckedLastId,
               LagCountsTrimmed,
               ReadCountSkipsGaps,
               CountsBelowDeletions,
               OwnErrorsForWaitingReaders,
               HelloActsAsItReads,
               NoPlainNodes,
               SharedIntegers,
               SeventeenDecimalCoordinates,
               StrictDoubleRange,
               LooseCursors,
               StoresExpiredStrings,
               KeyBeforeBitRange,
               NoSimdSwitch,
               NoLastEntryId,
               UncheckedEntriesRead,
               NoBlockOptionInScripts,
               AlwaysListsArguments,
               KeepsAllScripts,
               UncheckedArityInAclCheck,
               SketchRoomDoubles,
               SortsEmptyAsZero,
               RequiresPayloadChecksum,
               ServesOnlyReadyKey,
               OwnMessagesFirst,
               ChecksWholeNames,
               EarlyAclReports},
    .commandEdits = profiles::kRedis70Edits,
    .absent =
        {.commands = {"ar* v* hotkeys trimslots cluster|migration cluster|slot-stats cluster|syncslots "
                      "cluster|myshardid"},
         .parameters = {"cluster-announce-human-nodename locale-collate set-max-listpack-*",
                        &profiles::kParametersAfter72},
         .parameterChoices = profiles::kRedis8Choices,
         .eventLetters = profiles::kRedis8EventLetters,
         .infoFields =
             {"listener0 total_blocking_keys* eventloop_* instantaneous_eventloop_* acl_access_denied_*",
              &profiles::kInfoAfter72},
         .clientFields = {"watch lib-name lib-ver", &profiles::kClientFieldsAfter74},
         .categories = profiles::kRedis8Categories,
         .streamFields = {"idmp-* pids-* iids-* nacked-count active-time inactive"},
         .docsFields = {"display_text"},
         .luaNames = {"cjson.decode_array_with_array_mt os"}},
    .rewordings = profiles::kRedis70Rewordings,
    .defaults = profiles::kRedis70Defaults,
    .memory = profiles::kRedis7Memory,
    .rdb = {.version = 10, .lastType = 19, .streamType = 19},
};

}  // namespace kvlab
