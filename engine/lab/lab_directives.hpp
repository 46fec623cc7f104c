#pragma once

#include "lab/environment.hpp"

// The directives that change the lab itself: its nodes, its faults, the server that it answers as.
namespace kvlab {

// `current` is the node that it acts on if it names none. It writes the fields of its result, or refuses
// with a remark on the statement.
void obeyInLab(Environment& lab, Statement& statement, Node& current, Escaping escaping, JsonWriter& fields);

// Does a directive that comes from outside any script, as its words or as one line. `:advance` is among them.
// Returns why it was refused, if it was.
std::optional<Diagnostic> direct(Environment& lab, Argv words, Node& current);

// The same for the words of a KVLAB command. Returns its error reply, which is empty for success.
std::string directForCommand(Environment& lab, const std::vector<std::string>& argv, Node& current);

}  // namespace kvlab
