#pragma once

#include <array>

#include "lab/script/statement.hpp"

namespace kvlab {

struct DirectiveSpec {
  Statement::Kind kind;
  Bytes syntax;
  Bytes summary;

  constexpr Bytes name() const { return syntax.substr(0, syntax.find(' ')); }
};

inline constexpr auto kDirectives = std::to_array<DirectiveSpec>({
    {Statement::Kind::Advance, ":advance duration",
     "Moves the clock (90s, 1h30m, 250ms, 2d), firing expiry and timeouts in order."},
    {Statement::Kind::Client, ":client name", "Sends the lines that follow through another connection."},
    {Statement::Kind::Disconnect, ":disconnect name", "Ends a client where it stands, as if it had died."},
    {Statement::Kind::Repeat, ":repeat count command [argument ...]",
     "Runs a command many times and prints one summary; $i counts from 1."},
    {Statement::Kind::Reset, ":reset", "Starts a fresh lab."},
    {Statement::Kind::BigKeys, ":bigkeys",
     "Finds the longest key of each type, as redis-cli --bigkeys does."},
    {Statement::Kind::MemKeys, ":memkeys",
     "Finds the heaviest key of each type, as redis-cli --memkeys does."},
    {Statement::Kind::Crash, ":crash [node]",
     "Cuts the power: the server restarts from what had reached its disk, and the lost writes are listed."},
    {Statement::Kind::Replica, ":replica [node] lag duration",
     "Attaches a replica that gets every change so much later, or changes its lag. A teaching model."},
    {Statement::Kind::Failover, ":failover [node]",
     "The primary dies and the replica takes over, without the writes that had not reached it."},
    {Statement::Kind::Cluster, ":cluster [count]",
     "Makes a cluster of so many primaries, n1, n2 and so on, with equal ranges of slots. A teaching model."},
    {Statement::Kind::Nodes, ":nodes count", "Makes so many independent servers: n1, n2 and so on."},
    {Statement::Kind::Node, ":node node", "Sends the lines that follow to that node, such as n2 or replica."},
    {Statement::Kind::Stop, ":stop [node]", "Shuts a node down, until :start."},
    {Statement::Kind::Start, ":start [node]", "Starts a stopped node from its disk."},
    {Statement::Kind::Partition, ":partition [node]",
     "Cuts a node off from the other nodes, until :heal. Its clients still reach it."},
    {Statement::Kind::Heal, ":heal",
     "Ends all partitions. A primary that was replaced meanwhile becomes a replica."},
    {Statement::Kind::Skew, ":skew [node] duration", "Makes one node's clock jump: 30s, or -30s to go back."},
    {Statement::Kind::Migrate, ":migrate slot node [count]",
     "Moves a cluster's slot to that node, or only so many of its keys for now."},
    {Statement::Kind::Fault, ":fault setting [setting ...]",
     "Makes requests fail or wait, as in :fault command GET times 1 delay 400ms. :fault off ends them all."},
    {Statement::Kind::As, ":as server",
     "Answers as redis-7.0, redis-7.2, redis-7.4, redis-8.8 or valkey-9.1 from here on. The data stays."},
    {Statement::Kind::Deny, ":deny [command ...]",
     "Makes just these commands unknown, as a managed host does: KEYS, CONFIG, CLIENT|KILL."},
});

const DirectiveSpec* findDirective(Bytes name);

// The commands of a `:deny`, as CommandTable::deny takes them.
std::vector<std::string> deniedBy(const Statement& statement);
// A name that can stand in a prompt.
bool isClientName(Bytes name);

// Works out what a statement's words ask for: its kind, its count, its duration.
void interpret(Statement& statement);

}  // namespace kvlab
