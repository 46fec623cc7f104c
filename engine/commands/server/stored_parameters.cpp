#include "commands/server/parameter.hpp"
#include "nodes/topology.hpp"

namespace kvlab::commands::server {
namespace {

constexpr Parameter immutable(Bytes name, Bytes value) { return {.name = name, .initial = value}; }

constexpr Parameter stored(Bytes name, const ParameterType& type, Bytes initial, int64_t min = 0,
                           int64_t max = kLongMax) {
  return {.name = name, .type = &type, .min = min, .max = max, .initial = initial};
}

constexpr Parameter storedChoice(Bytes name, Bytes initial, Bytes choices) {
  return {.name = name, .type = &kChoice, .choices = choices, .initial = initial};
}

constexpr Parameter fixed(Parameter parameter) {
  parameter.supported = parameter.initial;
  return parameter;
}

constexpr Parameter hidden(Parameter parameter) {
  parameter.isHidden = true;
  return parameter;
}

std::string databaseCount(const Call& call) {
  const Settings& settings = call.context.settings;
  return std::to_string(settings.cluster ? 1 : settings.databases);
}

std::string clusterSwitch(const Call& call) { return call.context.settings.cluster ? "yes" : "no"; }

std::string boundHost(const Call& call) {
  const std::string& address = call.client.localAddress;
  return address.substr(0, address.rfind(':'));
}

std::string primaryAddress(const Call& call) {
  const ReplicationLink* link = call.server.node().upstream();
  return link ? fmt::format("{} {}", Cluster::hostFor(call.client), link->primary().port()) : "";
}

std::string boundPort(const Call& call) {
  const std::string& address = call.client.localAddress;
  return address.substr(address.rfind(':') + 1);
}

std::string dumpPath(const Call& call) {
  return call.context.hasDumpFile() ? call.context.process->dumpPath() : "./dump.rdb";
}

std::string dumpFolder(const Call& call) {
  const std::string path = dumpPath(call);
  return path.substr(0, std::max<size_t>(path.rfind('/'), 1));
}

std::string dumpName(const Call& call) {
  const std::string path = dumpPath(call);
  return path.substr(path.rfind('/') + 1);
}

constexpr Parameter kStoredParameters[] = {
    {.name = "databases", .current = databaseCount},
    {.name = "cluster-enabled", .current = clusterSwitch},
    {.name = "bind", .current = boundHost},
    {.name = "port", .current = boundPort},
    {.name = "dir", .current = dumpFolder, .isProtected = true},
    {.name = "dbfilename", .current = dumpName, .isProtected = true},

    // Another value would change what a client sees, so it is refused.
    fixed(stored("maxmemory-clients", kMemoryOrPercent, "0")),
    fixed(stored("locale-collate", kText, "C")),
    fixed(stored("aof-use-rdb-preamble", kYesOrNo, "yes")),
    fixed(stored("key-memory-histograms", kYesOrNo, "no")),
    fixed(stored("protected-mode", kYesOrNo, "no")),
    aliased("slave-read-only", fixed(stored("replica-read-only", kYesOrNo, "yes"))),
    fixed(storedChoice("shutdown-on-sigint", "default", "default, save, nosave, now, force")),
    fixed(storedChoice("shutdown-on-sigterm", "default", "default, save, nosave, now, force")),
    fixed(stored("tls-port", kInteger, "0", 0, 65'535)),

    immutable("aclfile", ""),
    immutable("always-show-logo", "no"),
    aliased("aof_rewrite_cpulist", immutable("aof-rewrite-cpulist", "")),
    immutable("appenddirname", "appendonlydir"),
    immutable("appendfilename", "appendonly.aof"),
    aliased("bgsave_cpulist", immutable("bgsave-cpulist", "")),
    aliased("bio_cpulist", immutable("bio-cpulist", "")),
    immutable("cluster-config-file", "nodes.conf"),
    immutable("cluster-port", "0"),
    immutable("daemonize", "no"),
    immutable("disable-thp", "yes"),
    immutable("enable-debug-command", "yes"),
    immutable("enable-module-command", "no"),
    immutable("enable-protected-configs", "no"),
    immutable("io-threads", "1"),
    immutable("io-threads-do-reads", "no"),
    immutable("logfile", ""),
    immutable("pidfile", ""),
    immutable("rdbchecksum", "yes"),
    {.name = "replicaof", .alias = "slaveof", .current = primaryAddress},
    aliased("server_cpulist", immutable("server-cpulist", "")),
    immutable("set-proc-title", "yes"),
    immutable("socket-mark-id", "0"),
    immutable("supervised", "no"),
    immutable("syslog-enabled", "no"),
    immutable("syslog-facility", "local0"),
    immutable("syslog-ident", "redis"),
    immutable("tcp-backlog", "511"),
    immutable("unixsocket", ""),
    immutable("unixsocketperm", "0"),

    stored("active-defrag-cycle-max", kInteger, "25", 1, 99),
    stored("active-defrag-cycle-min", kInteger, "1", 1, 99),
    stored("active-defrag-ignore-bytes", kMemory, "104857600", 1),
    stored("active-defrag-max-scan-fields", kInteger, "1000", 1),
    stored("active-defrag-threshold-lower", kInteger, "10", 0, 1000),
    stored("active-defrag-threshold-upper", kInteger, "100", 0, 1000),
    stored("activedefrag", kYesOrNo, "no"),
    stored("aof-disable-auto-gc", kYesOrNo, "no"),
    stored("aof-load-corrupt-tail-max-size", kInteger, "0"),
    stored("aof-load-truncated", kYesOrNo, "yes"),
    stored("aof-rewrite-incremental-fsync", kYesOrNo, "yes"),
    stored("aof-timestamp-enabled", kYesOrNo, "no"),
    stored("array-slice-size", kInteger, "4096", 256, 65'536),
    stored("array-sparse-kmax", kInteger, "10", 0, 256),
    stored("array-sparse-kmin", kInteger, "5", 0, 256),
    stored("bind-source-addr", kText, ""),
    stored("cluster-allow-pubsubshard-when-down", kYesOrNo, "yes"),
    stored("cluster-allow-replica-migration", kYesOrNo, "yes"),
    stored("cluster-announce-bus-port", kInteger, "0", 0, 65'535),
    stored("cluster-announce-hostname", kText, ""),
    stored("cluster-announce-human-nodename", kText, ""),
    stored("cluster-announce-ip", kText, ""),
    stored("cluster-announce-port", kInteger, "0", 0, 65'535),
    stored("cluster-announce-tls-port", kInteger, "0", 0, 65'535),
    stored("cluster-compatibility-sample-ratio", kInteger, "0", 0, 100),
    stored("cluster-link-sendbuf-limit", kMemory, "0"),
    stored("cluster-migration-barrier", kInteger, "1", 0, kIntMax),
    storedChoice("cluster-preferred-endpoint-type", "ip", "ip, hostname, unknown-endpoint"),
    aliased("cluster-slave-no-failover", stored("cluster-replica-no-failover", kYesOrNo, "no")),
    aliased("cluster-slave-validity-factor",
            stored("cluster-replica-validity-factor", kInteger, "10", 0, kIntMax)),
    stored("cluster-slot-migration-handoff-max-lag-bytes", kMemory, "1048576"),
    stored("cluster-slot-migration-write-pause-timeout", kInteger, "10000"),
    storedChoice("cluster-slot-stats-enabled", "no", "no, yes, cpu, net, mem"),
    stored("crash-log-enabled", kYesOrNo, "yes"),
    stored("crash-memcheck-enabled", kYesOrNo, "yes"),
    stored("dynamic-hz", kYesOrNo, "yes"),
    stored("hide-user-data-from-log", kYesOrNo, "no"),
    stored("ignore-warnings", kText, ""),
    stored("jemalloc-bg-thread", kYesOrNo, "yes"),
    stored("list-compress-depth", kInteger, "0", 0, kIntMax),
    storedChoice("loglevel", "notice", "debug, verbose, notice, warning, nothing"),
    stored("lookahead", kInteger, "16", 1, kIntMax),
    aliased("primaryauth", stored("masterauth", kText, "")),
    aliased("primaryuser", stored("masteruser", kText, "")),
    stored("max-new-connections-per-cycle", kInteger, "10", 1, 1000),
    stored("max-new-tls-connections-per-cycle", kInteger, "1", 1, 1000),
    stored("maxmemory-eviction-tenacity", kInteger, "10", 0, 100),
    stored("no-appendfsync-on-rewrite", kYesOrNo, "no"),
    storedChoice("oom-score-adj", "no", "no, yes, relative, absolute"),
    stored("oom-score-adj-values", kText, "0 200 800"),
    stored("proc-title-template", kText, "{title} {listen-addr} {server-mode}"),
    storedChoice("propagation-error-behavior", "ignore", "ignore, panic, panic-on-replicas"),
    stored("rdb-del-sync-files", kYesOrNo, "no"),
    stored("rdb-save-incremental-fsync", kYesOrNo, "yes"),
    stored("repl-backlog-size", kMemory, "1048576", 1),
    stored("repl-backlog-ttl", kInteger, "3600"),
    stored("repl-disable-tcp-nodelay", kYesOrNo, "no"),
    storedChoice("repl-diskless-load", "disabled", "disabled, on-empty-db, swapdb, flushdb"),
    stored("repl-diskless-sync", kYesOrNo, "yes"),
    stored("repl-diskless-sync-delay", kInteger, "5", 0, kIntMax),
    stored("repl-diskless-sync-max-replicas", kInteger, "0", 0, kIntMax),
    aliased("repl-ping-slave-period", stored("repl-ping-replica-period", kInteger, "10", 1, kIntMax)),
    stored("repl-timeout", kInteger, "60", 1, kIntMax),
    aliased("slave-announce-ip", stored("replica-announce-ip", kText, "")),
    aliased("slave-announce-port", stored("replica-announce-port", kInteger, "0", 0, 65'535)),
    stored("replica-announced", kYesOrNo, "yes"),
    stored("replica-full-sync-buffer-limit", kMemory, "0"),
    stored("replica-ignore-disk-write-errors", kYesOrNo, "no"),
    aliased("slave-ignore-maxmemory", stored("replica-ignore-maxmemory", kYesOrNo, "yes")),
    aliased("slave-lazy-flush", stored("replica-lazy-flush", kYesOrNo, "no")),
    aliased("slave-priority", stored("replica-priority", kInteger, "100", 0, kIntMax)),
    storedChoice("sanitize-dump-payload", "no", "no, yes, clients"),
    stored("shutdown-timeout", kInteger, "10", 0, kIntMax),
    stored("tcp-keepalive", kInteger, "300", 0, kIntMax),
    storedChoice("tls-auth-clients", "yes", "no, yes, optional"),
    storedChoice("tls-auth-clients-user", "off", "CN, off"),
    stored("tls-ca-cert-dir", kText, ""),
    stored("tls-ca-cert-file", kText, ""),
    stored("tls-cert-file", kText, ""),
    stored("tls-ciphers", kText, ""),
    stored("tls-ciphersuites", kText, ""),
    stored("tls-client-cert-file", kText, ""),
    stored("tls-client-key-file", kText, ""),
    stored("tls-client-key-file-pass", kText, ""),
    stored("tls-cluster", kYesOrNo, "no"),
    stored("tls-dh-params-file", kText, ""),
    stored("tls-key-file", kText, ""),
    stored("tls-key-file-pass", kText, ""),
    stored("tls-prefer-server-ciphers", kYesOrNo, "no"),
    stored("tls-protocols", kText, ""),
    stored("tls-replication", kYesOrNo, "no"),
    stored("tls-session-cache-size", kInteger, "20480", 0, kIntMax),
    stored("tls-session-cache-timeout", kInteger, "300", 0, kIntMax),
    stored("tls-session-caching", kYesOrNo, "yes"),
    stored("vset-force-single-threaded-execution", kYesOrNo, "no"),

    inValkey(stored("active-defrag-cycle-us", kInteger, "500", 0, 100'000)),
    inValkey(stored("availability-zone", kText, "")),
    inValkey(stored("cluster-announce-client-ipv4", kText, "")),
    inValkey(stored("cluster-announce-client-ipv6", kText, "")),
    inValkey(stored("cluster-announce-client-port", kInteger, "0", 0, 65'535)),
    inValkey(stored("cluster-announce-client-tls-port", kInteger, "0", 0, 65'535)),
    inValkey(stored("cluster-blacklist-ttl", kInteger, "60")),
    inValkey(storedChoice("cluster-config-save-behavior", "sync", "sync, best-effort")),
    inValkey(immutable("cluster-databases", "1")),
    inValkey(stored("cluster-manual-failover-timeout", kInteger, "5000", 1, kIntMax)),
    inValkey(stored("cluster-slot-migration-log-max-len", kInteger, "1000")),
    inValkey(stored("dual-channel-replication-enabled", kYesOrNo, "no")),
    inValkey(fixed(stored("extended-redis-compatibility", kYesOrNo, "no"))),
    inValkey(immutable("hash-seed", "")),
    inValkey(fixed(stored("import-mode", kYesOrNo, "no"))),
    inValkey(storedChoice("log-format", "legacy", "legacy, logfmt, json")),
    inValkey(storedChoice("log-timestamp-format", "legacy", "legacy, iso8601, milliseconds")),
    inValkey(immutable("mptcp", "no")),
    inValkey(stored("prefetch-batch-max-size", kInteger, "16", 0, 128)),
    inValkey(fixed(storedChoice("rdb-version-check", "strict", "strict, relaxed"))),
    inValkey(fixed(stored("rdma-bind", kText, ""))),
    inValkey(immutable("rdma-completion-vector", "-1")),
    inValkey(fixed(stored("rdma-port", kInteger, "0", 0, 65'535))),
    inValkey(immutable("rdma-rx-size", "1048576")),
    inValkey(immutable("repl-mptcp", "no")),
    inValkey(stored("slot-migration-max-failover-repl-bytes", kMemory, "0", -1)),
    inValkey(stored("tls-auto-reload-interval", kInteger, "0")),
    inValkey(immutable("unixsocketgroup", "")),

    hidden(stored("key-load-delay", kInteger, "0", -kIntMax - 1, kIntMax)),
    hidden(stored("rdb-key-save-delay", kInteger, "0", -kIntMax - 1, kIntMax)),
    hidden(stored("watchdog-period", kInteger, "0", 0, kIntMax)),
};

}  // namespace

std::span<const Parameter> storedParameters() { return kStoredParameters; }

}  // namespace kvlab::commands::server
