// A vector in the plane, with arithmetic and maths functions.

#pragma once
#define VECTOR2_H

struct vector2 { float x, y; };

#define TUPLE_ vector2
#define EACH_(m, f) m(f, x), m(f, y)
#define JOIN_(m, op) m(x) op m(y)
#include "chiaro_tuple.h"

float dot(vector2 lhs, vector2 rhs) { return lhs.x * rhs.x + lhs.y * rhs.y; }
float length(vector2 t) { return sqrt(dot(t, t)); }
vector2 normalize(vector2 t) { return t / length(t); }
vector2 mod(vector2 t, vector2 period) { return t - period * floor(t / period); }
