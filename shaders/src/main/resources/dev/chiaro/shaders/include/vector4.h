// A vector in homogeneous coordinates, with arithmetic and maths functions.

#pragma once
#define VECTOR4_H

struct vector4 { float x, y, z, w; };

#define TUPLE_ vector4
#define EACH_(m, f) m(f, x), m(f, y), m(f, z), m(f, w)
#define JOIN_(m, op) m(x) op m(y) op m(z) op m(w)
#include "chiaro_tuple.h"

float dot(vector4 lhs, vector4 rhs)
{
    return lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z + lhs.w * rhs.w;
}
float length(vector4 t) { return sqrt(dot(t, t)); }
vector4 normalize(vector4 t) { return t / length(t); }

vector vec4ToVec3(vector4 t) { return vector(t.x, t.y, t.z) / t.w; }

vector4 transform(matrix by, vector4 t)
{
    float along(int j) { return dot(vector4(by[0][j], by[1][j], by[2][j], by[3][j]), t); }
    return vector4(along(0), along(1), along(2), along(3));
}
vector4 transform(string from, string to, vector4 t) { return transform(matrix(from, to), t); }
