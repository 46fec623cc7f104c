#pragma once

#include "keyspace/database.hpp"
#include "protocol/printable.hpp"

namespace kvlab {

enum class ScanMeasure { Length, Memory };

// The report of `redis-cli --bigkeys` (by length) or `--memkeys`. Unlike their commands, it changes nothing.
std::string keyScanReport(const Database& db, ScanMeasure measure, Millis now, Escaping escaping);

}  // namespace kvlab
