#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "commands/geo/polygon.hpp"

namespace kvlab::commands::geo {

// Along the surface of a sphere.
double metresBetween(Position from, Position to);

// `metresBetween` is slow for the sake of its last bit. Most distances are only compared, and the C library's
// trigonometry settles all comparisons but the closest.
class Distance {
 public:
  Distance(Position from, Position to);

  double metres() const;
  bool exceeds(double limit) const { return (isClearlyNot(limit) ? rough_ : metres()) > limit; }
  std::partial_ordering operator<=>(const Distance& other) const {
    return isClearlyNot(other.rough_) && other.isClearlyNot(rough_) ? rough_ <=> other.rough_
                                                                    : metres() <=> other.metres();
  }

 private:
  bool isClearlyNot(double length) const;

  Position from_;
  Position to_;
  double rough_;
  mutable std::optional<double> exact_;
};

// The area of a search: a circle, a box whose sides run north and east, or a polygon.
struct Shape {
  Position centre;
  bool isBox = false;
  // In the search's unit. For a circle both are the radius.
  double halfWidth = 0;
  double halfHeight = 0;
  double metresPerUnit = 1;
  // If set, the centre is the polygon's, and the sizes above are unused.
  std::optional<Polygon> polygon{};

  // From the centre, if the position is inside.
  std::optional<Distance> distanceIfInside(Position position) const;

  // The centre's cell and those of its eight neighbours that the shape may reach, in the order of the search.
  std::vector<Cell> coveringCells() const;
};

}  // namespace kvlab::commands::geo
