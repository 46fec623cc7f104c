#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>
#include "base/profile.hpp"

namespace kvlab {

// How much unread output a client may have: `hard` bytes, or `soft` bytes for `softSeconds`. 0 is no limit.
struct OutputLimit {
  int64_t hard = 0;
  int64_t soft = 0;
  int64_t softSeconds = 0;
};

// A snapshot is due when both have been reached since the last one.
struct SavePoint {
  uint64_t seconds;
  uint64_t changes;
};

inline constexpr SavePoint kDefaultSavePoints[] = {{3600, 1}, {300, 100}, {60, 10'000}};

// In the order in which CONFIG lists them.
enum class Fsync { EverySecond, Always, Never };

// The CONFIG parameters that change the engine's behaviour, with Redis's defaults.
struct Settings {
  // The server that the lab answers as.
  const Profile* profile = kDefaultProfile;
  // Takes another server's defaults in place of this one's. A parameter that was set keeps its value.
  void adopt(const Profile& next);

  int64_t hashMaxListpackEntries = 512;
  int64_t hashMaxListpackValue = 64;
  int64_t listMaxListpackSize = -2;
  int64_t setMaxIntsetEntries = 512;
  int64_t setMaxListpackEntries = 128;
  int64_t setMaxListpackValue = 64;
  int64_t zsetMaxListpackEntries = 128;
  int64_t zsetMaxListpackValue = 64;
  int64_t hllSparseMaxBytes = 3000;
  int64_t streamNodeMaxEntries = 100;
  int64_t streamNodeMaxBytes = 4096;
  int64_t streamIdmpDuration = 100;
  int64_t streamIdmpMaxsize = 100;

  // Chosen when the lab starts.
  int64_t databases = 16;
  int64_t hz = 10;
  int64_t activeExpireEffort = 1;
  int64_t activeRehashing = 1;

  int64_t maxClients = 10'000;
  // The seconds after which a silent client is closed; 0 is never.
  int64_t timeout = 0;
  int64_t protoMaxBulkLen = 536'870'912;
  int64_t clientQueryBufferLimit = 1'073'741'824;
  OutputLimit subscriberOutput{.hard = 33'554'432, .soft = 8'388'608, .softSeconds = 60};
  OutputLimit replicaOutput{.hard = 268'435'456, .soft = 67'108'864, .softSeconds = 60};

  int64_t latencyMonitorThreshold = 0;
  int64_t latencyTracking = 1;
  std::vector<double> latencyPercentiles{50, 99, 99.9};

  int64_t slowlogLogSlowerThan = 10'000;
  int64_t slowlogMaxLen = 128;
  int64_t slowlogEntryMaxArgc = 32;
  int64_t slowlogEntryMaxStringLen = 128;
  // Valkey's COMMANDLOG.
  int64_t largeRequestBytes = 1'048'576;
  int64_t largeRequestMaxLen = 128;
  int64_t largeReplyBytes = 1'048'576;
  int64_t largeReplyMaxLen = 128;

  // Yes/no parameters are stored as 1 and 0.
  int64_t lazyfreeLazyEviction = 0;
  int64_t lazyfreeLazyExpire = 0;
  int64_t lazyfreeLazyServerDel = 0;
  int64_t lazyfreeLazyUserDel = 0;
  int64_t lazyfreeLazyUserFlush = 0;
  int64_t rdbCompression = 1;

  int64_t maxmemory = 0;
  // An index into kEvictionPolicies; 9 is noeviction.
  int64_t maxmemoryPolicy = 9;
  int64_t maxmemorySamples = 5;
  int64_t lfuLogFactor = 10;
  int64_t lfuDecayTime = 1;

  // Empty by default: a lab without a dump file takes no snapshot until it is asked to.
  std::vector<SavePoint> savePoints;
  int64_t stopWritesOnBgsaveError = 1;
  int64_t appendOnly = 0;
  int64_t appendFsync = 0;
  int64_t autoAofRewritePercentage = 100;
  int64_t autoAofRewriteMinSize = 67'108'864;
  Fsync fsync() const { return static_cast<Fsync>(appendFsync); }

  int64_t busyReplyThreshold = 5000;
  int64_t minReplicasToWrite = 0;
  int64_t minReplicasMaxLag = 10;
  int64_t replicaServeStaleData = 1;

  int64_t clusterNodeTimeout = 15'000;
  int64_t clusterRequireFullCoverage = 1;
  int64_t clusterAllowReadsWhenDown = 0;

  // The bits of runtime/event_filter.hpp.
  uint32_t notifyKeyspaceEvents = 0;
  // As CONFIG SET last gave it. The default user holds the password that counts.
  std::string requirePass;
  int64_t aclLogMaxLen = 128;
  // 0 is allchannels, 1 is resetchannels.
  int64_t aclPubsubDefault = 1;
  bool grantsAllChannels() const { return aclPubsubDefault == 0; }
  int64_t trackingTableMaxKeys = 1'000'000;

  // What CONFIG SET has given to parameters that have no effect, by their names in its table.
  std::map<std::string_view, std::string> remembered;

  // DEBUG SET-ACTIVE-EXPIRE
  bool activeExpiry = true;
  // The directive :cluster
  bool cluster = false;
};

}  // namespace kvlab
