// Matrices, which act on row vectors. Every index here is constant once the helpers are inlined.

#define EACH_OF_FOUR(action) action(0); action(1); action(2); action(3)

matrix osl_transpose(matrix m) EXPORT
{
    return matrix(m[0][0], m[1][0], m[2][0], m[3][0], m[0][1], m[1][1], m[2][1], m[3][1],
                  m[0][2], m[1][2], m[2][2], m[3][2], m[0][3], m[1][3], m[2][3], m[3][3]);
}

matrix matrix_product(matrix a, matrix b) EXPORT
{
#define CELL(i, j) a[i][0] * b[0][j] + a[i][1] * b[1][j] + a[i][2] * b[2][j] + a[i][3] * b[3][j]
#define ROW(i) CELL(i, 0), CELL(i, 1), CELL(i, 2), CELL(i, 3)
    return matrix(ROW(0), ROW(1), ROW(2), ROW(3));
#undef ROW
#undef CELL
}

// The determinant of the last three rows in columns a, b and c.
float lower_minor(matrix m, int a, int b, int c)
{
    return m[1][a] * (m[2][b] * m[3][c] - m[3][b] * m[2][c])
           - m[1][b] * (m[2][a] * m[3][c] - m[3][a] * m[2][c])
           + m[1][c] * (m[2][a] * m[3][b] - m[3][a] * m[2][b]);
}

float osl_determinant(matrix m) SHARED
{
    return m[0][0] * lower_minor(m, 1, 2, 3) - m[0][1] * lower_minor(m, 0, 2, 3)
           + m[0][2] * lower_minor(m, 0, 1, 3) - m[0][3] * lower_minor(m, 0, 1, 2);
}

vector matrix_row(matrix m, int i) { return vector(m[i][0], m[i][1], m[i][2]); }

vector matrix_column(matrix m, int j) { return vector(m[0][j], m[1][j], m[2][j]); }

int fits_under(vector a, float limit)
{
    return (f_abs(a[0]) < limit) & (f_abs(a[1]) < limit) & (f_abs(a[2]) < limit);
}

// Inverts by cofactors a matrix whose last column is (0, 0, 0, 1). Returns 0 if it is singular.
int invert_affine(matrix m, output matrix inverse)
{
    vector a = outer(matrix_row(m, 1), matrix_row(m, 2));
    vector b = outer(matrix_row(m, 2), matrix_row(m, 0));
    vector c = outer(matrix_row(m, 0), matrix_row(m, 1));
    float volume = inner(matrix_row(m, 0), a);
    float limit = f_abs(volume) / SMALLEST_NORMAL;
    int regular = fits_under(a, limit) & fits_under(b, limit) & fits_under(c, limit);
    a /= volume;
    b /= volume;
    c /= volume;
    vector back = -matrix_row(m, 3);
    inverse = matrix(a[0], b[0], c[0], 0.0, a[1], b[1], c[1], 0.0, a[2], b[2], c[2], 0.0,
                     inner(back, a), inner(back, b), inner(back, c), 1.0);
    return regular;
}

void swap_rows_if(int wanted, output matrix m, int i, int j)
{
    matrix old = m;
#define SWAP(k) m[i][k] = pick(wanted, old[j][k], old[i][k]); m[j][k] = pick(wanted, old[i][k], old[j][k])
    EACH_OF_FOUR(SWAP);
#undef SWAP
}

// Moves row j up to row i if it has the larger entry in column i.
void prefer_pivot(output matrix m, output matrix inverse, int i, int j)
{
    int larger = f_abs(m[j][i]) > f_abs(m[i][i]);
    swap_rows_if(larger, m, i, j);
    swap_rows_if(larger, inverse, i, j);
}

void subtract_row(output matrix m, output matrix inverse, int i, int j, float share)
{
    float times = share;
#define SUBTRACT(k) m[j][k] -= times * m[i][k]; inverse[j][k] -= times * inverse[i][k]
    EACH_OF_FOUR(SUBTRACT);
#undef SUBTRACT
}

int clear_below(output matrix m, output matrix inverse, int i)
{
#define PIVOT(j) if (j > i) prefer_pivot(m, inverse, i, j)
#define CLEAR(j) if (j > i) subtract_row(m, inverse, i, j, m[j][i] / m[i][i])
    EACH_OF_FOUR(PIVOT);
    EACH_OF_FOUR(CLEAR);
#undef CLEAR
#undef PIVOT
    return m[i][i] != 0.0;
}

void clear_above(output matrix m, output matrix inverse, int i)
{
    float pivot = m[i][i];
#define SCALE(k) m[i][k] /= pivot; inverse[i][k] /= pivot
#define CLEAR(j) if (j < i) subtract_row(m, inverse, i, j, m[j][i])
    EACH_OF_FOUR(SCALE);
    EACH_OF_FOUR(CLEAR);
#undef CLEAR
#undef SCALE
}

// Gauss-Jordan elimination with partial pivoting. Returns 0 if the matrix is singular.
int invert_projective(matrix original, output matrix inverse)
{
    matrix m = original;
    inverse = matrix(1.0);
    int regular = 1;
#define FORWARD(i) regular = regular & clear_below(m, inverse, i)
#define BACKWARD(i) clear_above(m, inverse, 3 - i)
    EACH_OF_FOUR(FORWARD);
    EACH_OF_FOUR(BACKWARD);
#undef BACKWARD
#undef FORWARD
    return regular;
}

// A singular matrix gives the identity.
matrix matrix_inverse(matrix m) SHARED
{
    matrix inverse;
    int regular;
    if ((m[0][3] == 0.0) & (m[1][3] == 0.0) & (m[2][3] == 0.0) & (m[3][3] == 1.0))
        regular = invert_affine(m, inverse);
    else
        regular = invert_projective(m, inverse);
    if (regular == 0)
        inverse = matrix(1.0);
    return inverse;
}

vector osl_transformv(matrix m, vector a) EXPORT
{
    return vector(inner(a, matrix_column(m, 0)), inner(a, matrix_column(m, 1)),
                  inner(a, matrix_column(m, 2)));
}

vector osl_transformn(matrix m, vector a) EXPORT
{
    return osl_transformv(osl_transpose(matrix_inverse(m)), a);
}

vector osl_transform(matrix m, vector p) EXPORT
{
    vector moved = osl_transformv(m, p) + matrix_row(m, 3);
    vector tilt = matrix_column(m, 3);
    int affine = (tilt[0] == 0.0) & (tilt[1] == 0.0) & (tilt[2] == 0.0);
    // The pick lets the division fold away for a constant affine matrix.
    float w = pick(affine, m[3][3], inner(p, tilt) + m[3][3]);
    return pick(w != 0.0, moved / w, vector(0.0));
}
