#include "commands/geo/formats.hpp"
#include "commands/geo/query.hpp"
#include "commands/shared/window_sort.hpp"

namespace kvlab::commands::geo {
namespace {

struct Match {
  std::string member;
  double score;
  Distance distance;
};

std::vector<Match> findMatches(Call& call, const Query& query) {
  std::vector<Match> matches;
  if (!query.places) return matches;
  const auto wantsMore = [&] { return !query.any || matches.size() < *query.count; };
  uint64_t scanned = 0;
  for (const Cell cell : query.shape.coveringCells()) {
    if (!wantsMore()) break;
    const ScoredInterval scores{{.at = {.score = cell.firstScore()}},
                                {.at = {.score = cell.endScore()}, .exclusive = true}};
    query.places->walk(scores, 0, RankOrder::Ascending, [&](ScoredMember place) {
      ++scanned;
      if (const auto distance = query.shape.distanceIfInside(Cell::ofScore(place.score).centre())) {
        matches.push_back({std::string(place.member), place.score, *distance});
      }
      return wantsMore();
    });
  }
  constexpr uint64_t kArithmeticPerPlace = 40;
  call.context.work.arithmetic += kArithmeticPerPlace * scanned;
  call.measure(Quantity::Scanned, scanned);
  call.measure(Quantity::TotalInput, query.places->length());
  return matches;
}

// An unordered search has a COUNT only with ANY, which has already stopped it at that count.
std::vector<Match> inOrder(std::vector<Match> found, const Query& query) {
  if (query.order == Query::Order::AsFound) return found;
  const auto compare = [&](size_t left, size_t right) {
    if (query.order != Query::Order::NearestFirst) std::swap(left, right);
    return found[left].distance <=> found[right].distance;
  };
  const auto count =
      static_cast<size_t>(std::min<uint64_t>(query.count.value_or(found.size()), found.size()));
  std::vector<Match> ordered;
  ordered.reserve(count);
  for (const size_t index : sortedWindow(found.size(), {0, count}, compare))
    ordered.push_back(std::move(found[index]));
  return ordered;
}

void replyWithMatches(ReplyWriter& reply, const Query& query, std::span<const Match> matches) {
  const size_t extras = size_t{query.withDistance} + query.withHash + query.withPosition;
  reply.array(matches.size());
  for (const Match& match : matches) {
    if (extras > 0) reply.array(1 + extras);
    reply.bulk(match.member);
    if (query.withDistance) writeDistance(reply, match.distance.metres() / query.shape.metresPerUnit);
    if (query.withHash) reply.integer(static_cast<int64_t>(match.score));
    if (query.withPosition) writePosition(reply, Cell::ofScore(match.score).centre());
  }
}

void storeMatches(Call& call, const Query& query, std::span<const Match> matches, Bytes event) {
  auto result = std::make_unique<SortedSet>(call.context);
  result->convertToSkiplist();
  result->expect(matches.size());
  for (const Match& match : matches) {
    result->add({match.member,
                 query.storesDistance ? match.distance.metres() / query.shape.metresPerUnit : match.score});
  }
  result->packIfSmall();
  call.reply.integer(matches.size());
  if (!matches.empty()) call.countChanges(matches.size());
  call.db.store(*query.destination, std::move(result), event);
}

template <Dialect::Area kArea, bool kStores>
void search(Call& call) {
  const Query query = Query::read(call, {kArea, kStores});
  const std::vector<Match> matches = inOrder(findMatches(call, query), query);
  if (!query.destination) return replyWithMatches(call.reply, query, matches);
  storeMatches(call, query, matches, kArea == Dialect::Area::InOptions ? "geosearchstore" : "georadiusstore");
}

// The keys after the first STORE and the first STOREDIST.
template <size_t FirstOption>
void findStoreKey(Argv argv, std::vector<Bytes>& keys) {
  for (const Bytes option : {"STORE", "STOREDIST"}) {
    size_t index = FirstOption;
    while (index + 1 < argv.size() && !isKeyword(argv[index], option)) ++index;
    if (index + 1 < argv.size()) keys.push_back(argv[index + 1]);
  }
}

consteval CommandSpec areaSearchSpec(CommandSpec spec) {
  spec.complexity = "O(N+log(M))";
  spec.sizes = {{{'N', Quantity::Scanned}, {'M', Quantity::TotalInput}}};
  return spec;
}

constexpr auto kGeosearch = areaSearchSpec({
    .syntax = "GEOSEARCH key <FROMMEMBER member|FROMLONLAT longitude latitude> "
              "<BYRADIUS radius <M|KM|FT|MI>|BYBOX width height <M|KM|FT|MI>> [ASC|DESC] [COUNT count [ANY]] "
              "[WITHCOORD] [WITHDIST] [WITHHASH]",
    .since = "6.2.0",
    .flags = Flag::ReadOnly,
    .arity = -7,
    .summary = "The places inside a circle or a box.",
});

constexpr auto kGeosearchstore = areaSearchSpec({
    .syntax = "GEOSEARCHSTORE destination source <FROMMEMBER member|FROMLONLAT longitude latitude> "
              "<BYRADIUS radius <M|KM|FT|MI>|BYBOX width height <M|KM|FT|MI>> [ASC|DESC] [COUNT count [ANY]] "
              "[STOREDIST]",
    .since = "6.2.0",
    .flags = Flag::Write | Flag::DenyOom,
    .keys = kTwoKeys,
    .keyUse = KeyUse::OW | KeyUse::Update,
    .otherKeysUse = KeyUse::RO | KeyUse::Access,
    .arity = -8,
    .summary = "Stores the places inside a circle or a box, scored by position or by distance.",
});

// `search` with the options of a GEORADIUS command. Their STORE and STOREDIST make it a GEOSEARCHSTORE.
std::vector<Bytes> withRadiusOptions(std::vector<Bytes> search, Argv options) {
  std::optional<Bytes> destination;
  bool storesDistance = false;
  for (size_t index = 0; index < options.size(); ++index) {
    if (isKeyword(options[index], "STORE") || isKeyword(options[index], "STOREDIST")) {
      storesDistance = isKeyword(options[index], "STOREDIST");
      destination = options[++index];
    } else {
      search.push_back(options[index]);
    }
  }
  if (!destination) return search;
  search[0] = "GEOSEARCHSTORE";
  search.insert(search.begin() + 1, *destination);
  if (storesDistance) search.emplace_back("STOREDIST");
  return search;
}

std::vector<Bytes> modernRadiusSearch(Argv old) {
  return withRadiusOptions({"GEOSEARCH", old[1], "FROMLONLAT", old[2], old[3], "BYRADIUS", old[4], old[5]},
                           old.subspan(6));
}

std::vector<Bytes> modernMemberSearch(Argv old) {
  return withRadiusOptions({"GEOSEARCH", old[1], "FROMMEMBER", old[2], "BYRADIUS", old[3], old[4]},
                           old.subspan(5));
}

constexpr OptionVersion kGeoradiusOptionVersions[] = {{"ANY", "6.2.0"}};

constexpr auto kGeoradius = areaSearchSpec({
    .syntax = "GEORADIUS key longitude latitude radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] "
              "[COUNT count [ANY]] [ASC|DESC] [STORE destination|STOREDIST destination]",
    .since = "3.2.0",
    .optionVersions = kGeoradiusOptionVersions,
    .flags = Flag::Write | Flag::DenyOom,
    .keys = {.findMore = findStoreKey<6>},
    .keyUse = KeyUse::RO | KeyUse::Access,
    .otherKeysUse = KeyUse::OW | KeyUse::Update,
    .summary = "Returns or stores the places within some distance of a position.",
    .replacedBy = "GEOSEARCH or GEOSEARCHSTORE with BYRADIUS",
    .modernForm = modernRadiusSearch,
});

constexpr auto kGeoradiusRo = areaSearchSpec({
    .syntax = "GEORADIUS_RO key longitude latitude radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] "
              "[COUNT count [ANY]] [ASC|DESC]",
    .since = "3.2.10",
    .optionVersions = kGeoradiusOptionVersions,
    .flags = Flag::ReadOnly,
    .summary = "The places within some distance of a position.",
    .replacedBy = "GEOSEARCH with BYRADIUS",
    .modernForm = modernRadiusSearch,
});

constexpr OptionVersion kGeoradiusbymemberOptionVersions[] = {
    {.option = "ANY", .since = "6.2.0", .inCommandDocs = false}};

constexpr auto kGeoradiusbymember = areaSearchSpec({
    .syntax = "GEORADIUSBYMEMBER key member radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] "
              "[COUNT count [ANY]] [ASC|DESC] [STORE destination|STOREDIST destination]",
    .since = "3.2.0",
    .optionVersions = kGeoradiusbymemberOptionVersions,
    .flags = Flag::Write | Flag::DenyOom,
    .keys = {.findMore = findStoreKey<5>},
    .keyUse = KeyUse::RO | KeyUse::Access,
    .otherKeysUse = KeyUse::OW | KeyUse::Update,
    .summary = "Returns or stores the places within some distance of another place.",
    .replacedBy = "GEOSEARCH or GEOSEARCHSTORE with FROMMEMBER and BYRADIUS",
    .modernForm = modernMemberSearch,
});

constexpr auto kGeoradiusbymemberRo = areaSearchSpec({
    .syntax = "GEORADIUSBYMEMBER_RO key member radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] "
              "[COUNT count [ANY]] [ASC|DESC]",
    .since = "3.2.10",
    .optionVersions = kGeoradiusbymemberOptionVersions,
    .flags = Flag::ReadOnly,
    .summary = "The places within some distance of another place.",
    .replacedBy = "GEOSEARCH with FROMMEMBER and BYRADIUS",
    .modernForm = modernMemberSearch,
});

}  // namespace

std::span<const Command> searchCommands() {
  using enum Dialect::Area;
  static constexpr Command kCommands[] = {{kGeosearch, search<InOptions, false>},
                                          {kGeosearchstore, search<InOptions, true>},
                                          {kGeoradius, search<PositionAndRadius, true>},
                                          {kGeoradiusRo, search<PositionAndRadius, false>},
                                          {kGeoradiusbymember, search<MemberAndRadius, true>},
                                          {kGeoradiusbymemberRo, search<MemberAndRadius, false>}};
  return kCommands;
}

}  // namespace kvlab::commands::geo
