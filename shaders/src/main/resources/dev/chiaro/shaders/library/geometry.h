// Vectors, and the measures that come from derivatives.

float osl_dot(vector a, vector b) EXPORT { return inner(a, b); }

vector osl_cross(vector a, vector b) EXPORT { return outer(a, b); }

float osl_distance(vector a, vector b) EXPORT { return f_sqrt(inner(a - b, a - b)); }

float osl_length(vector a) EXPORT { return f_sqrt(inner(a, a)); }

vector osl_normalize(vector a) EXPORT
{
    float size = osl_length(a);
    return pick(size > 0.0, a * (1.0 / size), vector(0.0));
}

// The reference divides when it folds a constant, which can round differently.
vector constant_normalize(vector a) EXPORT
{
    float size = osl_length(a);
    return pick(size > 0.0, a / size, vector(0.0));
}

float osl_filterwidth(float x) EXPORT
{
    return f_sqrt(along_x(x) * along_x(x) + along_y(x) * along_y(x));
}

float osl_area(vector p) EXPORT { return osl_length(outer(along_x(p), along_y(p))); }

vector osl_calculatenormal(vector p, int flipped) EXPORT
{
    vector a = along_x(p), b = along_y(p);
    return pick(flipped, outer(b, a), outer(a, b));
}
