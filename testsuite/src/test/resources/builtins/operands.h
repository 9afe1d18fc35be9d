// What the expressions of the built-in tests may use. All of it follows from the floats s and t.
float x = s * 5.3 - 2.7 + t * 0.37, y = t * 4.1 - 1.9 + s * 0.21;
point p = point(x, y, x * y);
vector q = vector(y, 0.3, s);
color c = color(s, t * 0.9, s * t * 2);
matrix M = matrix(x, 1, 2, 0.1, y, s, 3, 0.2, 4, t, 1, x, 1, 2, 3, 4);
matrix A = matrix(x, 1, 2, 0, y, s, 3, 0, 4, t, 1, 0, 1, 2, 3, 1);
float knots[10] = { 0, 0.05, 0.1, 0.3, 0.35, 0.6, 0.7, 0.9, 1, 1.1 };
float moving[10] = { 0, t * 0.05, 0.1, 0.3, 0.35 + t * 0.1, 0.6, 0.7, 0.9, 1, 1.1 };
color ramp[4] = { c, color(1, 2, 3), color(0.5), c * c };
