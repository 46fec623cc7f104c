#include "lab/report/command_docs.hpp"

#include "lab/script/directives.hpp"

namespace kvlab {
namespace {

void writeDoc(JsonWriter& json, Bytes name, Bytes group, const CommandSpec& spec, const Profile& profile) {
  const auto object = json.object();
  json.field("name", name);
  json.field("group", group);
  json.field("syntax", spec.syntax);
  json.field("summary", spec.summary);
  json.field("complexity", spec.complexity);
  json.fieldOrNull("replacedBy", spec.replacedBy);
  json.fieldOrNull("since", spec.since.text());
  json.field("vendor", profile.vendorName());
  const auto options = json.key("optionVersions").array();
  for (const OptionVersion& version : spec.optionVersions) {
    const auto option = json.object();
    json.field("option", version.option);
    json.field("since", version.since.text());
  }
}

}  // namespace

void writeCommandDocs(JsonWriter& json, const CommandTable& commands) {
  const auto list = json.array();
  constexpr Bytes kOwnGroup = "directive";
  for (const auto& [command, group] : commands.all()) {
    writeDoc(json, command->name, command->spec->has(Flag::ControlsLab) ? kOwnGroup : groupName(group),
             *command->spec, commands.profile());
  }
  for (const DirectiveSpec& directive : kDirectives) {
    writeDoc(json, directive.name(), kOwnGroup,
             {.syntax = directive.syntax, .since = kUnknownVersion, .summary = directive.summary},
             commands.profile());
  }
}

}  // namespace kvlab
