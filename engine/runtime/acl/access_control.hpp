#pragma once

#include "runtime/acl/denial_log.hpp"
#include "runtime/acl/user.hpp"

namespace kvlab::acl {

inline constexpr Bytes kDefaultUser = "default";

// A server's users, and the checks of what their clients do.
class AccessControl {
 public:
  using Users = std::map<std::string, User, std::less<>>;

  AccessControl(const CommandTable& commands, const Context& context);

  const Users& users() const { return users_; }
  // Null if there is none. A user stays at its address until it is removed.
  const User* find(Bytes name) const;
  const User& defaultUser() const { return *default_; }
  DenialLog& log() { return log_; }

  // Creates or changes a user: by all the rules, or by none if it throws CommandError.
  const User& setUser(Bytes name, Argv rules);
  // No client may still refer to it.
  void remove(const User& user) { users_.erase(users_.find(user.name())); }
  // What `requirepass` does. Empty is no password.
  void setDefaultPassword(Bytes password);
  // Every client must then be given its user anew.
  void copyUsersOf(const AccessControl& other);

  bool requiresLogin() const { return !default_->needsNoPassword() || !default_->isOn(); }
  // Makes the client the default user's, as a new connection is.
  void logOut(Client& client) const;
  // A failure is logged under the name of the command, as it was typed.
  bool logIn(Client& client, Bytes name, Bytes password, Bytes command);

  // Checks a call that the client is about to make, and logs a denial. This borrows from `argv`.
  std::optional<Denial> enforce(const Client& client, const Command& command, Argv argv,
                                bool inScript = false) {
    if (client.user->isUnrestricted()) return std::nullopt;
    return checkAndLog(client, command, argv, inScript);
  }
  // Logs nothing.
  std::optional<Denial> check(const User& user, const Command& command, Argv argv);
  // Whether the call may read keys that its arguments do not name, as SORT's patterns do.
  bool mayReadAnyKey(const Client& client, const Command& command, Argv argv);

 private:
  std::optional<Denial> checkAndLog(const Client& client, const Command& command, Argv argv, bool inScript);
  const CommandFacts& factsOf(const Command& command);

  const CommandTable& commands_;
  const Context& context_;
  Users users_;
  const User* default_;
  DenialLog log_{context_};
  // Of the commands that have been checked.
  std::map<const Command*, CommandFacts> facts_;
};

}  // namespace kvlab::acl
