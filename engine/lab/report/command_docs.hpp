#pragma once

#include "lab/report/json_writer.hpp"
#include "runtime/command_table.hpp"

namespace kvlab {

// Every command and directive, for help, hints and completion.
void writeCommandDocs(JsonWriter& json, const CommandTable& commands);

}  // namespace kvlab
