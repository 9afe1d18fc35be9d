// One channel with alpha, with arithmetic and maths functions on both.

#pragma once
#define COLOR2_H

struct color2 { float r, a; };

#define TUPLE_ color2
#define EACH_(m, f) m(f, r), m(f, a)
#define JOIN_(m, op) m(r) op m(a)
#include "chiaro_tuple.h"

color2 fmod(color2 t, int period) { return fmod(t, float(period)); }
