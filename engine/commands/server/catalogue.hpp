#pragma once

#include "protocol/reply_writer.hpp"
#include "runtime/command_table.hpp"

namespace kvlab::commands::server {

// A command as COMMAND sees it: with its subcommands inside.
struct CatalogueEntry {
  // "get", "object", "object|encoding".
  std::string name;
  Bytes group;
  // Null if the name only introduces subcommands.
  const Command* command = nullptr;
  std::vector<CatalogueEntry> subcommands{};

  bool has(Flag flag) const { return command && command->spec->has(flag); }
};

std::vector<CatalogueEntry> makeCatalogue(const CommandTable& table);

// Without their @.
std::vector<Bytes> aclCategories(const CatalogueEntry& entry);
// How the command uses its first key, or its other ones: "RW access delete".
Bytes keyUse(const Command& command, bool firstKey);
// A set of status replies, from words with spaces between them.
void writeWords(ReplyWriter& reply, Bytes words);

void writeCommandInfo(ReplyWriter& reply, const CatalogueEntry& entry);
// Its name, then its description.
void writeCommandDocs(ReplyWriter& reply, const CatalogueEntry& entry);

}  // namespace kvlab::commands::server
