#pragma once

#include "runtime/call.hpp"

// The sections of INFO. docs/monitoring.md says which fields are counted, which are modelled, and which are
// constant because a lab has nothing for them to describe.
namespace kvlab::commands::server {

// Names are Redis 8.8's. The profile may lack one, or have another.
class InfoText {
 public:
  explicit InfoText(const Profile& profile) : profile_(profile) {}

  Bytes text() const { return text_; }
  void section(Bytes title) { text_ += fmt::format("{}# {}\r\n", text_.empty() ? "" : "\r\n", title); }

  void add(Bytes name, Bytes value);
  void count(Bytes name, uint64_t value) { add(name, Decimal(value)); }
  void real(Bytes name, double value) { add(name, fmt::format("{:.2f}", value)); }
  // Also adds NAME_human.
  void bytes(Bytes name, uint64_t value);
  // Several, with a space between them: "name:value", or a name alone for 0.
  void constants(Bytes fields);
  // A later part of a value, such as ",subexpiry=0".
  std::string part(Bytes name, Bytes value) const;

 private:
  const Profile& profile_;
  std::string text_;
};

// It follows from the seed, and changes at a restart.
std::string idOfRun(const Context& context, Bytes purpose);

void serverSection(InfoText& info, Call& call);
void clientsSection(InfoText& info, Call& call);
void memorySection(InfoText& info, Call& call);
void persistenceSection(InfoText& info, Call& call);
void replicationSection(InfoText& info, Call& call);
void clusterSection(InfoText& info, Call& call);
void keyspaceSection(InfoText& info, Call& call);
void keysizesSection(InfoText& info, Call& call);

void threadsSection(InfoText& info, Call& call);
void statsSection(InfoText& info, Call& call);
void cpuSection(InfoText& info, Call& call);
void hotkeysSection(InfoText& info, Call& call);
void commandstatsSection(InfoText& info, Call& call);
void errorstatsSection(InfoText& info, Call& call);
void latencystatsSection(InfoText& info, Call& call);

}  // namespace kvlab::commands::server
