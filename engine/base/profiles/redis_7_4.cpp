#include "base/profiles/shared.hpp"

namespace kvlab {
namespace profiles {
namespace {

constexpr CommandEdit kRedis74Edits[] = {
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
    {.commands = {"hexpire hexpireat hpexpire hpexpireat"}, .flags = "+denyoom"},
    {.commands = {"httl hpttl"}, .flags = "-nondeterministic_output"},
    {.commands = {"cluster|info cluster|keyslot cluster|myid cluster|myshardid cluster|nodes "
                  "cluster|replicas cluster|slaves cluster|count-failure-reports"},
     .flags = "-loading"},
};

constexpr Rewording kRedis74Rewordings[] = {kUnbalancedXreadWithoutPlus, kFewerEventLetters};

}  // namespace
}  // namespace profiles

using enum Quirk;

constexpr Profile kRedis74{
    .name = "redis-7.4",
    .version = "7.4.7",
    .quirks = {SharedIntegers, SeventeenDecimalCoordinates, StrictDoubleRange, FixedFieldOptions,
               NoSimdSwitch, UncheckedEntriesRead, AlwaysListsArguments, UncheckedArityInAclCheck,
               SketchRoomIsExact, SortsEmptyAsZero, RequiresPayloadChecksum, StoresExpiredStrings},
    .commandEdits = profiles::kRedis74Edits,
    .absent =
        {.commands = {"ar* v* hotkeys trimslots cluster|migration cluster|slot-stats cluster|syncslots"},
         .parameters = {"aof-disable-auto-gc", &profiles::kParametersAfter74},
         .parameterChoices = profiles::kRedis8Choices,
         .eventLetters = profiles::kRedis8EventLetters,
         .infoFields = profiles::kInfoAfter74,
         .clientFields = profiles::kClientFieldsAfter74,
         .categories = profiles::kRedis8Categories,
         .streamFields = profiles::kRedis8StreamFields,
         .luaNames = {"cjson.decode_array_with_array_mt"}},
    .rewordings = profiles::kRedis74Rewordings,
    .memory = profiles::kRedis72Memory,
    .rdb = {.version = 12, .lastType = 25, .streamType = 21},
};

}  // namespace kvlab
