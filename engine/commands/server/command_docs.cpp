#include "commands/server/catalogue.hpp"
#include "commands/server/syntax_tree.hpp"

namespace kvlab::commands::server {
namespace {

// A map whose size is known only at its end.
class Fields {
 public:
  explicit Fields(ReplyWriter& reply) : reply_(reply), mark_(reply.mark()) {}

  // The caller writes the value.
  ReplyWriter& add(Bytes name) {
    ++count_;
    reply_.bulk(name);
    return reply_;
  }
  void close() { reply_.mapAt(mark_, count_); }

 private:
  ReplyWriter& reply_;
  size_t mark_;
  size_t count_ = 0;
};

Bytes argumentType(const Argument& argument) {
  constexpr Bytes kTypes[] = {"string", "pure-token", "oneof", "block"};
  constexpr Bytes kKeyNames[] = {"key", "source", "destination", "newkey"};
  return std::ranges::contains(kKeyNames, argument.name) ? "key" : kTypes[static_cast<size_t>(argument.kind)];
}

std::string argumentName(const Argument& argument) {
  if (!argument.name.empty()) return std::string(argument.name);
  if (!argument.token.empty()) return lowercase(argument.token);
  return argumentName(argument.parts[0]) + (argument.kind == Argument::Kind::Choice ? "-choice" : "-block");
}

void writeArguments(ReplyWriter& reply, const std::vector<Argument>& arguments) {
  reply.array(arguments.size());
  for (const Argument& argument : arguments) {
    Fields fields(reply);
    fields.add("name").bulk(argumentName(argument));
    fields.add("type").bulk(argumentType(argument));
    if (argument.parts.empty()) fields.add("display_text").bulk(argumentName(argument));
    if (!argument.token.empty()) fields.add("token").bulk(argument.token);
    const std::string flags =
        concat({argument.optional ? " optional" : "", argument.repeats ? " multiple" : "",
                argument.repeatsToken ? " multiple_token" : ""});
    if (!flags.empty()) writeWords(fields.add("flags"), Bytes(flags).substr(1));
    if (!argument.parts.empty()) writeArguments(fields.add("arguments"), argument.parts);
    fields.close();
  }
}

}  // namespace

void writeCommandDocs(ReplyWriter& reply, const CatalogueEntry& entry) {
  reply.bulk(entry.name);
  Fields fields(reply);
  fields.add("summary").bulk(entry.command ? entry.command->spec->summary : "Introduces its subcommands.");
  fields.add("group").bulk(entry.group);
  if (entry.command) {
    const CommandSpec& spec = *entry.command->spec;
    fields.add("complexity").bulk(spec.complexity);
    if (!spec.replacedBy.empty()) {
      writeWords(fields.add("doc_flags"), "deprecated");
      fields.add("replaced_by").bulk(spec.replacedBy);
    }
    const std::vector<Argument> arguments = parseArguments(spec.syntax.substr(entry.command->name.size()));
    if (!arguments.empty()) writeArguments(fields.add("arguments"), arguments);
  }
  if (!entry.subcommands.empty()) {
    fields.add("subcommands").map(entry.subcommands.size());
    for (const CatalogueEntry& subcommand : entry.subcommands) writeCommandDocs(reply, subcommand);
  }
  fields.close();
}

}  // namespace kvlab::commands::server
