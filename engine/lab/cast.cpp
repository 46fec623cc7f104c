#include "lab/cast.hpp"

#include <utility>

#include "base/limits.hpp"

namespace kvlab {

Client* Cast::Actor::client() const { return cast_.server_.findClient(id_); }

const Wait* Cast::Actor::wait() const {
  const Client* connected = client();
  return connected && connected->wait ? &*connected->wait : nullptr;
}

void Cast::Actor::beforeCommand(Client& client, const Command& command, Argv argv) {
  if (turn_) turn_->beforeCommand(cast_.server_, client, command, argv);
  if (turn_ && turn_->isPictured()) cast_.witness_.follow(*turn_, client, command, argv);
}

void Cast::Actor::afterCommand(Client& /*client*/, const Outcome& outcome) {
  if (!turn_) return;
  turn_->afterCommand(cast_.server_, outcome);
  cast_.answered_.push_back(this);
}

Cast::Cast(const CommandTable& commands, uint64_t seed, Millis now) : server_(commands, seed, now) {
  open(kMainClient);
}

Cast::Actor* Cast::find(Bytes name) const {
  const auto found = std::ranges::find(actors_, name, [](const auto& actor) { return actor->name(); });
  return found == actors_.end() ? nullptr : found->get();
}

Cast::Actor* Cast::open(Bytes name) {
  Actor* actor = find(name);
  if (!actor) {
    if (server_.clientCount() >= limits::kClients) return nullptr;
    actor = actors_.emplace_back(std::make_unique<Actor>(*this, name)).get();
  }
  Client* client = actor->client();
  if (client && !client->closing) return actor;
  if (client) server_.disconnect(*client);
  client = &server_.connect();
  client->observer = actor;
  actor->id_ = client->id;
  actor->turn_.reset();
  return actor;
}

void Cast::disconnect(Actor& actor) {
  abandon(actor);
  if (Client* client = actor.client()) server_.disconnect(*client);
  if (actor.name() == kMainClient) {
    open(kMainClient);
  } else {
    std::erase_if(actors_, [&](const auto& candidate) { return candidate.get() == &actor; });
  }
}

void Cast::send(Actor& actor, Argv argv, std::shared_ptr<Turn> turn) {
  actor.turn_ = std::move(turn);
  server_.execute(*actor.client(), argv);
  settle();
}

bool Cast::waitOut(Actor& actor) {
  while (const Wait* wait = actor.wait()) {
    if (!wait->alarm() || !advance(*wait->alarm() - server_.now())) return false;
  }
  return true;
}

void Cast::abandon(Actor& actor) {
  if (Client* client = actor.client()) server_.abandonWait(*client);
  actor.turn_.reset();
}

bool Cast::advance(Millis duration) {
  if (duration < 0 || duration > kEndOfTime - server_.now()) return false;
  server_.advanceTo(server_.now() + duration);
  settle();
  return true;
}

void Cast::settle() {
  for (Actor* actor : answered_) {
    Client* client = actor->client();
    if (!actor->turn_ || !client || client->wait) continue;
    std::exchange(actor->turn_, nullptr)->answer(client->output);
    client->output.clear();
    if (client->output.capacity() > limits::kMegabyte) client->output.shrink_to_fit();
  }
  answered_.clear();
}

void Cast::collectMessages(StepSink& sink, size_t line) {
  for (const auto& actor : actors_) {
    Client* client = actor->client();
    if (!client || client->output.empty()) continue;
    sink.add({.kind = Step::Kind::Message,
              .line = line,
              .client = std::string(actor->name()),
              .reply = printReplies(std::exchange(client->output, {}), sink.printing),
              .startedAt = server_.now(),
              .endedAt = server_.now()});
  }
}

}  // namespace kvlab
