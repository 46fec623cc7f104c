#include <emscripten/bind.h>

#include "lab/remote/remote_reply.hpp"
#include "lab/remote/remote_script.hpp"
#include "lab/remote/reply_framer.hpp"
#include "lab/report/json_writer.hpp"
#include "lab/report/repeat_summary.hpp"

// Bytes come in as Uint8Arrays and go out inside JSON, which loses none. web/core/remote.ts is the other
// half.
namespace kvlab {
namespace {

Escaping escapingOf(bool escape) { return escape ? Escaping::Bytewise : Escaping::Readable; }

std::string asJson(Bytes text) {
  JsonWriter json;
  json.value(text);
  return json.take();
}

std::string commandAt(const RemoteScript& script, double now, int round) {
  return script.command(static_cast<Millis>(now), round);
}

std::string frame(ReplyFramer& framer, const std::string& bytes) {
  JsonWriter json;
  {
    const auto object = json.object();
    {
      const auto lengths = json.key("lengths").array();
      for (const size_t length : framer.feed(bytes)) json.value(length);
    }
    json.fieldOrNull("fault", framer.fault());
  }
  return json.take();
}

std::string replyText(const std::string& resp, const std::string& name, const std::string& firstArgument,
                      bool escape) {
  return asJson(printRemoteReply(resp, name, firstArgument, escapingOf(escape)));
}

std::string repeatText(const std::string& resp, int times, int errors, bool escape) {
  return asJson(repeatSummary(resp, times, errors, escapingOf(escape)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(kvlab_remote) {
  emscripten::class_<RemoteScript>("RemoteScript")
      .constructor<std::string>()
      .function("next", &RemoteScript::next)
      .function("command", &commandAt);
  emscripten::class_<ReplyFramer>("ReplyFramer").constructor<>().function("feed", &frame);
  emscripten::function("replyText", &replyText);
  emscripten::function("repeatText", &repeatText);
}

}  // namespace kvlab
