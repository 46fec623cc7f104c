#include "commands/geo/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "commands/geo/trigonometry.hpp"

// The order of the operations here decides the last digit of a distance, and which cells are searched.
namespace kvlab::commands::geo {
namespace {

constexpr double kEarthRadiusMetres = 6372797.560856;
constexpr double kHalfMapWidthMetres = 20037726.37;
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

double toRadians(double degrees) { return degrees * kRadiansPerDegree; }

double metresAlongMeridian(Position from, Position to) {
  return kEarthRadiusMetres * std::abs(toRadians(to.latitude) - toRadians(from.latitude));
}

// A depth at which nine cells will probably hold a circle of that radius.
int estimateDepth(double metres, double latitude) {
  if (metres == 0) return Cell::kFinestDepth;
  int depth = -1;
  for (; metres < kHalfMapWidthMetres; metres *= 2) ++depth;
  // Cells narrow towards the poles.
  if (std::abs(latitude) > 66) --depth;
  if (std::abs(latitude) > 80) --depth;
  return std::clamp(depth, 1, Cell::kFinestDepth);
}

// In the shape's unit, from its centre to the farthest corner of its extent.
double reachOf(const Shape& shape) {
  if (!shape.polygon) {
    return shape.isBox ? std::sqrt(shape.halfWidth * shape.halfWidth + shape.halfHeight * shape.halfHeight)
                       : shape.halfWidth;
  }
  const auto [southWest, northEast] = shape.polygon->extent();
  double reach = 0;
  for (const double longitude : {southWest.longitude, northEast.longitude}) {
    for (const double latitude : {southWest.latitude, northEast.latitude})
      reach = std::max(reach, metresBetween(shape.centre, {longitude, latitude}));
  }
  return reach;
}

Extent extentOf(const Shape& shape) {
  if (shape.polygon) return shape.polygon->extent();
  const auto [longitude, latitude] = shape.centre;
  const double north = shape.metresPerUnit * shape.halfHeight / kEarthRadiusMetres / kRadiansPerDegree;
  // The side nearer to the pole spans more degrees.
  const double widestAt = latitude < 0 ? latitude - north : latitude + north;
  const double east = shape.metresPerUnit * shape.halfWidth / kEarthRadiusMetres /
                      cosine(toRadians(widestAt)) / kRadiansPerDegree;
  return {{longitude - east, latitude - north}, {longitude + east, latitude + north}};
}

bool neighboursFallShort(Cell middle, const Extent& extent) {
  return middle.neighbour(0, 1).northEast().latitude < extent.northEast.latitude ||
         middle.neighbour(0, -1).southWest().latitude > extent.southWest.latitude ||
         middle.neighbour(1, 0).northEast().longitude < extent.northEast.longitude ||
         middle.neighbour(-1, 0).southWest().longitude > extent.southWest.longitude;
}

// The extent ends inside the middle cell, on a side that faces that neighbour.
bool endsBefore(const Extent& extent, Cell middle, int east, int north) {
  return (north < 0 && middle.southWest().latitude < extent.southWest.latitude) ||
         (north > 0 && middle.northEast().latitude > extent.northEast.latitude) ||
         (east < 0 && middle.southWest().longitude < extent.southWest.longitude) ||
         (east > 0 && middle.northEast().longitude > extent.northEast.longitude);
}

template <auto kSine, auto kCosine, auto kArcsine>
double haversineMetres(Position from, Position to) {
  const double across = kSine((toRadians(to.longitude) - toRadians(from.longitude)) / 2);
  if (across == 0) return metresAlongMeridian(from, to);
  const double fromLatitude = toRadians(from.latitude);
  const double toLatitude = toRadians(to.latitude);
  const double along = kSine((toLatitude - fromLatitude) / 2);
  const double haversine = along * along + kCosine(fromLatitude) * kCosine(toLatitude) * across * across;
  return 2 * kEarthRadiusMetres * kArcsine(std::sqrt(haversine));
}

double roughSine(double radians) { return std::sin(radians); }
double roughCosine(double radians) { return std::cos(radians); }
double roughArcsine(double value) { return std::asin(value); }

}  // namespace

double metresBetween(Position from, Position to) { return haversineMetres<sine, cosine, arcsine>(from, to); }

Distance::Distance(Position from, Position to)
    : from_(from), to_(to), rough_(haversineMetres<roughSine, roughCosine, roughArcsine>(from, to)) {}

double Distance::metres() const {
  if (!exact_) exact_ = metresBetween(from_, to_);
  return *exact_;
}

// Up to a quarter of the way round the Earth, the rough distance is off by some nanometres. Beyond, the
// arcsine magnifies its error.
bool Distance::isClearlyNot(double length) const {
  constexpr double kFarthestMetres = 1e7;
  constexpr double kMarginMetres = 1e-6;
  return rough_ < kFarthestMetres && std::abs(rough_ - length) > kMarginMetres;
}

std::optional<Distance> Shape::distanceIfInside(Position position) const {
  if (polygon) return polygon->contains(position) ? std::optional(Distance(centre, position)) : std::nullopt;
  if (isBox &&
      (metresAlongMeridian(position, centre) > halfHeight * metresPerUnit ||
       Distance(position, {centre.longitude, position.latitude}).exceeds(halfWidth * metresPerUnit))) {
    return std::nullopt;
  }
  const Distance distance(centre, position);
  if (!isBox && distance.exceeds(halfWidth * metresPerUnit)) return std::nullopt;
  return distance;
}

std::vector<Cell> Shape::coveringCells() const {
  const double reach = reachOf(*this);
  const Extent extent = extentOf(*this);
  Cell middle = Cell::containing(centre, estimateDepth(reach * metresPerUnit, centre.latitude));
  if (middle.depth > 1 && neighboursFallShort(middle, extent))
    middle = Cell::containing(centre, middle.depth - 1);

  constexpr std::pair<int, int> kSteps[] = {{0, 1}, {0, -1}, {1, 0},  {-1, 0},
                                            {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
  std::vector<Cell> cells{middle};
  for (const auto& [east, north] : kSteps) {
    if (middle.depth > 1 && endsBefore(extent, middle, east, north)) continue;
    // On a map of two cells by two, opposite neighbours are one and the same.
    const Cell cell = middle.neighbour(east, north);
    if (cells.size() == 1 || cell != cells.back()) cells.push_back(cell);
  }
  return cells;
}

}  // namespace kvlab::commands::geo
