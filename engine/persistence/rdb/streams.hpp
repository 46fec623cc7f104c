#pragma once

#include "persistence/rdb/reader.hpp"
#include "persistence/rdb/writer.hpp"
#include "types/stream.hpp"

// A stream is stored as its nodes, its history, its groups and its producers, in that order.
namespace kvlab::rdb {

// As StoredType::Stream5.
void writeStream(Writer& out, const Stream& stream);
std::unique_ptr<Stream> readStream(Reader& in, StoredType type);

}  // namespace kvlab::rdb
