// The sections of INFO that say how the server stands.
#include <set>

#include "base/limits.hpp"
#include "base/sha1.hpp"
#include "commands/server/info.hpp"
#include "commands/server/memory_breakdown.hpp"
#include "nodes/node.hpp"

namespace kvlab::commands::server {
namespace {

std::string percentage(uint64_t part, uint64_t whole) {
  return fmt::format("{:.2f}%",
                     whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole));
}

// XREADGROUP's, which ends when its stream goes.
size_t keysAwaitedUntilDeleted(const std::vector<Client*>& clients) {
  std::set<std::pair<int, Bytes>> keys;
  for (const Client* client : clients) {
    if (!client->wait || !client->wait->wakesOnDeletion) continue;
    for (const std::string& key : client->wait->keys) keys.emplace(client->db, key);
  }
  return keys.size();
}

void addScriptMemory(InfoText& info, const ScriptHost* host) {
  const ScriptHost::Census census = host ? host->census() : ScriptHost::Census();
  info.bytes("used_memory_lua", census.scriptBytes);
  info.count("used_memory_vm_eval", census.scriptBytes);
  info.count("number_of_cached_scripts", census.scripts);
  info.count("number_of_functions", census.functions);
  info.count("number_of_libraries", census.libraries);
  info.count("used_memory_vm_functions", census.functionBytes);
  info.bytes("used_memory_vm_total", census.scriptBytes + census.functionBytes);
  info.constants("used_memory_scripts_eval used_memory_functions");
  info.bytes("used_memory_scripts", 0);
}

// As "0=1,1=3,4K=1": how many keys have a length from each power of two to the next.
std::string sizeDistribution(const SizeCensus& census, Type type) {
  constexpr Bytes kUnits[] = {"", "K", "M", "G"};
  std::string text;
  for (size_t sizeClass = 0; sizeClass < SizeCensus::kClasses; ++sizeClass) {
    const uint32_t count = census.count(type, sizeClass);
    if (count == 0) continue;
    const size_t unit = sizeClass == 0 ? 0 : (sizeClass - 1) / 10;
    text += fmt::format("{}{}{}={}", text.empty() ? "" : ",", SizeCensus::floorOf(sizeClass) >> (10 * unit),
                        kUnits[unit], count);
  }
  return text;
}

}  // namespace

std::string idOfRun(const Context& context, Bytes purpose) {
  return sha1Hex(fmt::format("{} {}", purpose, context.hashSeed));
}

void serverSection(InfoText& info, Call& call) {
  constexpr uint64_t kSecondsInDay = 86'400;
  constexpr uint64_t kLruClockPeriod = 1 << 24;
  const auto uptime = static_cast<uint64_t>(call.now() - call.server.startedAt()) / 1000;
  const Bytes address = call.client.localAddress;
  const Bytes port = address.substr(address.rfind(':') + 1);
  const Profile& profile = call.context.profile();
  info.add("redis_version", profile.redisVersion.text());
  // Clients tell Valkey by these.
  const bool isValkey = profile.vendor == Vendor::Valkey;
  info.add("server_name", isValkey ? "valkey" : "kvlab");
  if (isValkey) info.add("valkey_version", profile.version.text());
  info.constants("redis_git_sha1:00000000 redis_git_dirty redis_build_id");
  info.add("redis_mode", call.context.settings.cluster ? "cluster" : "standalone");
  info.constants(
      "os:kvlab arch_bits:64 monotonic_clock:kvlab multiplexing_api:none atomicvar_api:none "
      "gcc_version:0.0.0");
  info.count("process_id", call.context.process ? call.context.process->id() : 1);
  info.add("process_supervised", "no");
  info.add("run_id", idOfRun(call.context, call.context.isReplica ? "replica" : "run"));
  info.add("tcp_port", port);
  info.add("server_time_usec", Decimal(call.now() * 1000));
  info.count("uptime_in_seconds", uptime);
  info.count("uptime_in_days", uptime / kSecondsInDay);
  info.count("hz", call.context.settings.hz);
  info.count("configured_hz", call.context.settings.hz);
  info.count("lru_clock", static_cast<uint64_t>(call.now() / 1000) % kLruClockPeriod);
  info.constants("executable: config_file: io_threads_active");
  info.add("listener0", fmt::format("name=tcp,bind={},port={}", address.substr(0, address.rfind(':')), port));
}

void clientsSection(InfoText& info, Call& call) {
  const std::vector<Client*> clients = call.server.openClients();
  const auto those = [&](bool (*test)(const Client*)) {
    return static_cast<uint64_t>(std::ranges::count_if(clients, test));
  };
  info.count("connected_clients", clients.size());
  info.count("cluster_connections", 0);
  info.count("maxclients", call.context.settings.maxClients);
  info.constants("client_recent_max_input_buffer client_recent_max_output_buffer");
  info.count("blocked_clients", call.server.waitingRoom().blockedClients());
  info.count("tracking_clients", call.server.tracking().clientCount());
  info.count("pubsub_clients", those([](const Client* client) { return client->isSubscriber(); }));
  info.count("watching_clients", those([](const Client* client) { return !client->watchedKeys.empty(); }));
  info.count("clients_in_timeout_table", those([](const Client* client) {
               return client->wait && client->wait->deadline && !client->wait->postponed;
             }));
  info.count("active_clients", 1);
  info.count("total_watched_keys", call.server.watches().watchedKeys());
  info.count("total_blocking_keys", call.server.waitingRoom().awaitedKeys());
  info.count("total_blocking_keys_on_nokey", keysAwaitedUntilDeleted(clients));
}

void memorySection(InfoText& info, Call& call) {
  const MemoryBreakdown used(call.server.keyspace());
  call.server.notePeakMemory();
  const Lifetime& lifetime = call.server.lifetime();
  info.bytes("used_memory", used.total);
  // The model has no fragmentation, and no program in memory.
  info.bytes("used_memory_rss", used.total);
  info.bytes("used_memory_peak", lifetime.peakBytes);
  info.add("used_memory_peak_time", Decimal(lifetime.peakAt / 1000));
  info.add("used_memory_peak_perc", percentage(used.total, lifetime.peakBytes));
  info.count("used_memory_overhead", used.overhead);
  info.count("used_memory_startup", memory::kStartup);
  info.count("used_memory_dataset", used.dataset());
  info.add("used_memory_dataset_perc", percentage(used.dataset(), used.total - memory::kStartup));
  for (const Bytes name : {"allocator_allocated", "allocator_active", "allocator_resident"})
    info.count(name, used.total);
  info.count("allocator_muzzy", 0);
  info.bytes("total_system_memory", limits::kDatasetBytes);
  addScriptMemory(info, call.server.scriptHost().get());
  info.bytes("maxmemory", static_cast<uint64_t>(call.context.settings.maxmemory));
  info.add("maxmemory_policy", evictionPolicy(call.context.settings).name);
  info.constants(
      "allocator_frag_ratio:1.00 allocator_frag_bytes allocator_rss_ratio:1.00 allocator_rss_bytes "
      "rss_overhead_ratio:1.00 rss_overhead_bytes mem_fragmentation_ratio:1.00 mem_fragmentation_bytes "
      "mem_not_counted_for_evict mem_replication_backlog mem_total_replication_buffers "
      "mem_replica_full_sync_buffer mem_clients_slaves mem_clients_normal mem_clients_normal_shared "
      "mem_clients_normal_unshared mem_cluster_slot_migration_output_buffer "
      "mem_cluster_slot_migration_input_buffer mem_cluster_slot_migration_input_buffer_peak "
      "mem_cluster_links "
      "mem_aof_buffer mem_allocator:model-of-jemalloc-5.3.0 mem_overhead_db_hashtable_rehashing "
      "active_defrag_running lazyfree_pending_objects");
  info.count("lazyfreed_objects", call.server.keyspace().stats.freedInBackground);
}

void persistenceSection(InfoText& info, Call& call) {
  const Node& node = call.server.node();
  const Statistics& statistics = call.server.statistics();
  info.constants(
      "loading async_loading current_cow_peak current_cow_size current_cow_size_age current_fork_perc:0.00 "
      "current_save_keys_processed current_save_keys_total");
  info.count("rdb_changes_since_last_save", call.server.keyspace().stats.changes);
  info.count("rdb_bgsave_in_progress", 0);
  info.add("rdb_last_save_time", Decimal(node.disk().snapshot().savedAt() / 1000));
  info.add("rdb_last_bgsave_status", node.hasSaveFailed() ? "err" : "ok");
  info.add("rdb_last_bgsave_time_sec", statistics.saves > 0 ? "0" : "-1");
  info.add("rdb_current_bgsave_time_sec", "-1");
  info.count("rdb_saves", statistics.saves);
  info.count("rdb_saves_consecutive_failures", node.hasSaveFailed() ? 1 : 0);
  info.count("rdb_last_cow_size", 0);
  info.count("rdb_last_load_keys_expired", call.server.lifetime().keysExpiredAtLoad);
  info.count("rdb_last_load_keys_loaded", call.server.lifetime().loadedKeys);
  info.count("aof_enabled", call.context.settings.appendOnly != 0 ? 1 : 0);
  info.constants("aof_rewrite_in_progress aof_rewrite_scheduled");
  info.add("aof_last_rewrite_time_sec", statistics.rewrites > 0 ? "0" : "-1");
  info.constants("aof_current_rewrite_time_sec:-1 aof_last_bgrewrite_status:ok");
  info.count("aof_rewrites", statistics.rewrites);
  info.constants(
      "aof_rewrites_consecutive_failures aof_last_write_status:ok aof_last_cow_size module_fork_in_progress "
      "module_fork_last_cow_size");
  if (!node.disk().log()) return;
  info.count("aof_current_size", node.disk().log()->bytes());
  info.count("aof_base_size", node.disk().log()->baseBytes());
}

void clusterSection(InfoText& info, Call& call) {
  info.count("cluster_enabled", call.context.settings.cluster ? 1 : 0);
}

// avg_ttl is exact, where Redis keeps a running average of samples.
void keyspaceSection(InfoText& info, Call& call) {
  for (int index = 0; index < call.server.keyspace().count(); ++index) {
    const Database& db = call.server.keyspace()[index];
    if (db.size() == 0) continue;
    info.add(fmt::format("db{}", index),
             fmt::format("keys={},expires={},avg_ttl={}{}", db.size(), db.deadlines().size(),
                         db.deadlines().meanTimeLeft(call.now()),
                         info.part("subexpiry", Decimal(db.fieldDeadlines().size()))));
  }
}

void keysizesSection(InfoText& info, Call& call) {
  constexpr std::pair<Type, Bytes> kFields[] = {{Type::String, "strings_sizes"},
                                                {Type::List, "lists_items"},
                                                {Type::Set, "sets_items"},
                                                {Type::SortedSet, "zsets_items"},
                                                {Type::Hash, "hashes_items"}};
  for (int index = 0; index < call.server.keyspace().count(); ++index) {
    const Database& db = call.server.keyspace()[index];
    if (db.size() == 0) continue;
    for (const auto& [type, name] : kFields) {
      const std::string sizes = sizeDistribution(db.census(), type);
      if (!sizes.empty()) info.add(fmt::format("db{}_distrib_{}", index, name), sizes);
    }
  }
}

}  // namespace kvlab::commands::server
