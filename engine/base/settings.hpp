#pragma once

#include <cstdint>

namespace kvlab {

// The CONFIG parameters that change the engine's behaviour, with Redis's defaults.
struct Settings {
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

  int64_t protoMaxBulkLen = 536'870'912;

  int64_t slowlogLogSlowerThan = 10'000;
  int64_t slowlogMaxLen = 128;

  // DEBUG SET-ACTIVE-EXPIRE
  bool activeExpiry = true;
};

}  // namespace kvlab
