#include "base/limits.hpp"
#include "commands/server/parameter.hpp"

namespace kvlab::commands::server {
namespace {

constexpr Parameter obeyed(Bytes name, const ParameterType& type, int64_t Settings::* field, int64_t min = 0,
                           int64_t max = kLongMax) {
  return {.name = name, .type = &type, .field = field, .min = min, .max = max};
}

constexpr Parameter kParameters[] = {
    aliased("hash-max-ziplist-entries",
            obeyed("hash-max-listpack-entries", kInteger, &Settings::hashMaxListpackEntries)),
    aliased("hash-max-ziplist-value",
            obeyed("hash-max-listpack-value", kMemory, &Settings::hashMaxListpackValue)),
    aliased("list-max-ziplist-size", obeyed("list-max-listpack-size", kInteger,
                                            &Settings::listMaxListpackSize, -kIntMax - 1, kIntMax)),
    obeyed("set-max-intset-entries", kInteger, &Settings::setMaxIntsetEntries),
    obeyed("set-max-listpack-entries", kInteger, &Settings::setMaxListpackEntries),
    obeyed("set-max-listpack-value", kInteger, &Settings::setMaxListpackValue),
    aliased("zset-max-ziplist-entries",
            obeyed("zset-max-listpack-entries", kInteger, &Settings::zsetMaxListpackEntries)),
    aliased("zset-max-ziplist-value",
            obeyed("zset-max-listpack-value", kMemory, &Settings::zsetMaxListpackValue)),
    obeyed("hll-sparse-max-bytes", kMemory, &Settings::hllSparseMaxBytes),
    obeyed("stream-node-max-entries", kInteger, &Settings::streamNodeMaxEntries),
    obeyed("stream-node-max-bytes", kMemory, &Settings::streamNodeMaxBytes),
    obeyed("stream-idmp-duration", kInteger, &Settings::streamIdmpDuration, 1, 86'400),
    obeyed("stream-idmp-maxsize", kInteger, &Settings::streamIdmpMaxsize, 1, 10'000),
    obeyed("proto-max-bulk-len", kMemory, &Settings::protoMaxBulkLen, limits::kMegabyte),
    obeyed("client-query-buffer-limit", kMemory, &Settings::clientQueryBufferLimit, limits::kMegabyte),
    obeyed("slowlog-log-slower-than", kInteger, &Settings::slowlogLogSlowerThan, -1),
    obeyed("slowlog-max-len", kInteger, &Settings::slowlogMaxLen),
    inValkey(obeyed("commandlog-execution-slower-than", kInteger, &Settings::slowlogLogSlowerThan, -1)),
    inValkey(obeyed("commandlog-slow-execution-max-len", kInteger, &Settings::slowlogMaxLen)),
    inValkey(obeyed("commandlog-request-larger-than", kInteger, &Settings::largeRequestBytes, -1)),
    inValkey(obeyed("commandlog-large-request-max-len", kInteger, &Settings::largeRequestMaxLen)),
    inValkey(obeyed("commandlog-reply-larger-than", kInteger, &Settings::largeReplyBytes, -1)),
    inValkey(obeyed("commandlog-large-reply-max-len", kInteger, &Settings::largeReplyMaxLen)),
    obeyed("slowlog-entry-max-argc", kInteger, &Settings::slowlogEntryMaxArgc, 2, kIntMax),
    obeyed("slowlog-entry-max-string-len", kInteger, &Settings::slowlogEntryMaxStringLen, 1),
    aliased("lua-time-limit", obeyed("busy-reply-threshold", kInteger, &Settings::busyReplyThreshold)),
    aliased("min-slaves-to-write",
            obeyed("min-replicas-to-write", kInteger, &Settings::minReplicasToWrite, 0, kIntMax)),
    aliased("min-slaves-max-lag",
            obeyed("min-replicas-max-lag", kInteger, &Settings::minReplicasMaxLag, 0, kIntMax)),
    aliased("slave-serve-stale-data",
            obeyed("replica-serve-stale-data", kYesOrNo, &Settings::replicaServeStaleData)),
    obeyed("cluster-node-timeout", kInteger, &Settings::clusterNodeTimeout),
    obeyed("cluster-require-full-coverage", kYesOrNo, &Settings::clusterRequireFullCoverage),
    obeyed("cluster-allow-reads-when-down", kYesOrNo, &Settings::clusterAllowReadsWhenDown),
    obeyed("lazyfree-lazy-expire", kYesOrNo, &Settings::lazyfreeLazyExpire),
    obeyed("lazyfree-lazy-server-del", kYesOrNo, &Settings::lazyfreeLazyServerDel),
    obeyed("lazyfree-lazy-user-del", kYesOrNo, &Settings::lazyfreeLazyUserDel),
    obeyed("lazyfree-lazy-user-flush", kYesOrNo, &Settings::lazyfreeLazyUserFlush),
    obeyed("rdbcompression", kYesOrNo, &Settings::rdbCompression),
    obeyed("lazyfree-lazy-eviction", kYesOrNo, &Settings::lazyfreeLazyEviction),
    obeyed("maxmemory", kMemory, &Settings::maxmemory),
    obeyed("maxmemory-samples", kInteger, &Settings::maxmemorySamples, 1, 64),
    {.name = "maxmemory-policy",
     .type = &kChoice,
     .field = &Settings::maxmemoryPolicy,
     .choices = "volatile-lru, volatile-lfu, volatile-random, volatile-ttl, volatile-lrm, allkeys-lru, "
                "allkeys-lfu, allkeys-random, allkeys-lrm, noeviction"},
    obeyed("lfu-log-factor", kInteger, &Settings::lfuLogFactor, 0, kIntMax),
    obeyed("lfu-decay-time", kInteger, &Settings::lfuDecayTime, 0, kIntMax),
    {.name = "save", .type = &kSavePoints},
    obeyed("stop-writes-on-bgsave-error", kYesOrNo, &Settings::stopWritesOnBgsaveError),
    obeyed("appendonly", kYesOrNo, &Settings::appendOnly),
    {.name = "appendfsync",
     .type = &kChoice,
     .field = &Settings::appendFsync,
     .choices = "everysec, always, no"},
    obeyed("auto-aof-rewrite-percentage", kInteger, &Settings::autoAofRewritePercentage, 0, kIntMax),
    obeyed("auto-aof-rewrite-min-size", kMemory, &Settings::autoAofRewriteMinSize),
    {.name = "notify-keyspace-events", .type = &kEventLetters},
    {.name = "requirepass", .type = &kPassword},
    obeyed("acllog-max-len", kInteger, &Settings::aclLogMaxLen),
    {.name = "acl-pubsub-default",
     .type = &kChoice,
     .field = &Settings::aclPubsubDefault,
     .choices = "allchannels, resetchannels"},
    obeyed("tracking-table-max-keys", kInteger, &Settings::trackingTableMaxKeys),
    {.name = "client-output-buffer-limit", .type = &kOutputLimits},

    obeyed("timeout", kInteger, &Settings::timeout, 0, kIntMax),
    obeyed("maxclients", kInteger, &Settings::maxClients, 1, std::numeric_limits<uint32_t>::max()),
    obeyed("hz", kFrequency, &Settings::hz, 0, kIntMax),
    obeyed("active-expire-effort", kInteger, &Settings::activeExpireEffort, 1, 10),
    obeyed("activerehashing", kYesOrNo, &Settings::activeRehashing),
    obeyed("latency-monitor-threshold", kInteger, &Settings::latencyMonitorThreshold),
    obeyed("latency-tracking", kYesOrNo, &Settings::latencyTracking),
    {.name = "latency-tracking-info-percentiles", .type = &kPercentiles},
};

}  // namespace

std::span<const Parameter> obeyedParameters() { return kParameters; }

}  // namespace kvlab::commands::server
