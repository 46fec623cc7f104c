#pragma once

// The standard functions differ in their last bit from one C library to another, and STOREDIST shows that
// bit. These work with about 70 bits and round once, so they agree on every platform, and nearly always with
// the GNU C library of a real server.
namespace kvlab::commands::geo {

// Meant for angles of a few turns at most.
double sine(double radians);
double cosine(double radians);
double arcsine(double value);

}  // namespace kvlab::commands::geo
