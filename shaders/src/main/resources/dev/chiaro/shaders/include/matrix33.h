// A 3x3 matrix, held in the upper left of a 4x4 one whose other entries are the identity's.

#pragma once
#define MATRIX33_H

struct matrix33 { matrix m; };

matrix matrix33To44(matrix33 t) { return t.m; }

matrix33 matrix44To33(matrix t)
{
    return matrix33(matrix(t[0][0], t[0][1], t[0][2], 0,
                           t[1][0], t[1][1], t[1][2], 0,
                           t[2][0], t[2][1], t[2][2], 0,
                           0, 0, 0, 1));
}

int isValidAs33(matrix t)
{
    return vector(t[0][3], t[1][3], t[2][3]) == 0 && vector(t[3][0], t[3][1], t[3][2]) == 0
        && t[3][3] == 1;
}

#define WITH_NUMBER_(name, op, T) \
    matrix33 name(T lhs, matrix33 rhs) { return matrix33(lhs op rhs.m); } \
    matrix33 name(matrix33 lhs, T rhs) { return matrix33(lhs.m op rhs); }
#define OPERATOR_(name, op) \
    WITH_NUMBER_(name, op, int) WITH_NUMBER_(name, op, float) \
    matrix33 name(matrix33 lhs, matrix33 rhs) { return matrix33(lhs.m op rhs.m); }
OPERATOR_(__operator__mul__, *)
OPERATOR_(__operator__div__, /)

matrix33 __operator__neg__(matrix33 t) { return matrix33(-t.m); }
int __operator__eq__(matrix33 lhs, matrix33 rhs) { return lhs.m == rhs.m; }
int __operator__neq__(matrix33 lhs, matrix33 rhs) { return lhs.m != rhs.m; }

float determinant(matrix33 t) { return determinant(t.m); }
matrix33 transpose(matrix33 t) { return matrix33(transpose(t.m)); }

#define TRANSFORM_(T) T transform(matrix33 by, T x) { return transform(by.m, x); }
TRANSFORM_(point) TRANSFORM_(vector) TRANSFORM_(normal)

#undef WITH_NUMBER_
#undef OPERATOR_
#undef TRANSFORM_
