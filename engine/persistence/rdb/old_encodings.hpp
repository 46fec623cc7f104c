#pragma once

#include "persistence/rdb/reader.hpp"

// What listpacks have replaced. Each is read into one.
namespace kvlab::rdb {

// Until Redis 6.2.
Listpack readZiplist(Reader& in);
// A small hash, until Redis 2.4.
Listpack readZipmap(Reader& in);

}  // namespace kvlab::rdb
