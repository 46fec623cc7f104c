#include "base/profiles/shared.hpp"

namespace kvlab {
namespace profiles {
namespace {

constexpr CommandEdit kRedis72Edits[] = {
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
    {.commands = {"wait"}, .flags = "-blocking"},
    {.commands = {"waitaof"}, .flags = "-blocking +noscript"},
    {.commands = {"cluster|info cluster|keyslot cluster|myid cluster|myshardid cluster|nodes "
                  "cluster|replicas cluster|slaves cluster|count-failure-reports"},
     .flags = "-loading"},
};

constexpr Rewording kRedis72Rewordings[] = {kUnbalancedXreadWithoutPlus, kFewerEventLetters, kDebugLevel};

}  // namespace
}  // namespace profiles

using enum Quirk;

constexpr Profile kRedis72{
    .name = "redis-7.2",
    .version = "7.2.11",
    .quirks = {NoPlainNodes, SharedIntegers, SeventeenDecimalCoordinates, StrictDoubleRange, LooseCursors,
               StoresExpiredStrings, KeyBeforeBitRange, NoSimdSwitch, NoLastEntryId, UncheckedEntriesRead,
               NoBlockOptionInScripts, AlwaysListsArguments, KeepsAllScripts, UncheckedArityInAclCheck,
               SketchRoomIsExact, SortsEmptyAsZero, RequiresPayloadChecksum},
    .commandEdits = profiles::kRedis72Edits,
    .absent =
        {.commands = {"ar* v* hotkeys trimslots cluster|migration cluster|slot-stats cluster|syncslots"},
         .parameters = {"aof-disable-auto-gc", &profiles::kParametersAfter72},
         .parameterChoices = profiles::kRedis8Choices,
         .eventLetters = profiles::kRedis8EventLetters,
         .infoFields = profiles::kInfoAfter72,
         .clientFields = {"watch", &profiles::kClientFieldsAfter74},
         .categories = profiles::kRedis8Categories,
         .streamFields = profiles::kRedis8StreamFields,
         .luaNames = {"cjson.decode_array_with_array_mt os"}},
    .rewordings = profiles::kRedis72Rewordings,
    .memory = profiles::kRedis72Memory,
    .rdb = {.version = 11, .lastType = 21, .streamType = 21},
};

}  // namespace kvlab
