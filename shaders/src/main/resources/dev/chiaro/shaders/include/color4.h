// A color with alpha, with arithmetic and maths functions on all four channels.

#pragma once
#define COLOR4_H

struct color4 { color rgb; float a; };

#define TUPLE_ color4
#define EACH_(m, f) m(f, rgb), m(f, a)
#define JOIN_(m, op) m(rgb) op m(a)
#include "chiaro_tuple.h"

color4 fmod(color4 t, int period) { return fmod(t, float(period)); }

color4 transformc(string from, string to, color4 t)
{
    return color4(transformc(from, to, t.rgb), t.a);
}
