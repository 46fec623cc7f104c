#pragma once

#include "protocol/reply_writer.hpp"
#include "runtime/command_table.hpp"

namespace kvlab::commands::server {

// The entry's ACL categories, without their @.
std::vector<Bytes> categoryNames(const CatalogueEntry& entry);

// A set of status replies.
void writeStatuses(ReplyWriter& reply, const std::vector<Bytes>& words, Bytes prefix = "");
void writeKeyUse(ReplyWriter& reply, KeyUse use);

void writeCommandInfo(ReplyWriter& reply, const CatalogueEntry& entry);
// Its name, then its description.
void writeCommandDocs(ReplyWriter& reply, const CatalogueEntry& entry);

}  // namespace kvlab::commands::server
