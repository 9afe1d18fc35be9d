// The colours of single wavelengths and of black bodies.

// The CIE 1931 2-degree observer, from 380 to 780 nm in steps of 5.
vector observer(int i)
{
    float x[81] = {
        0.0014, 0.0022, 0.0042, 0.0076, 0.0143, 0.0232, 0.0435, 0.0776, 0.1344, 0.2148, 0.2839,
        0.3285, 0.3483, 0.3481, 0.3362, 0.3187, 0.2908, 0.2511, 0.1954, 0.1421, 0.0956, 0.0580,
        0.0320, 0.0147, 0.0049, 0.0024, 0.0093, 0.0291, 0.0633, 0.1096, 0.1655, 0.2257, 0.2904,
        0.3597, 0.4334, 0.5121, 0.5945, 0.6784, 0.7621, 0.8425, 0.9163, 0.9786, 1.0263, 1.0567,
        1.0622, 1.0456, 1.0026, 0.9384, 0.8544, 0.7514, 0.6424, 0.5419, 0.4479, 0.3608, 0.2835,
        0.2187, 0.1649, 0.1212, 0.0874, 0.0636, 0.0468, 0.0329, 0.0227, 0.0158, 0.0114, 0.0081,
        0.0058, 0.0041, 0.0029, 0.0020, 0.0014, 0.0010, 0.0007, 0.0005, 0.0003, 0.0002, 0.0002,
        0.0001, 0.0001, 0.0001, 0.0000 };
    float y[81] = {
        0.0000, 0.0001, 0.0001, 0.0002, 0.0004, 0.0006, 0.0012, 0.0022, 0.0040, 0.0073, 0.0116,
        0.0168, 0.0230, 0.0298, 0.0380, 0.0480, 0.0600, 0.0739, 0.0910, 0.1126, 0.1390, 0.1693,
        0.2080, 0.2586, 0.3230, 0.4073, 0.5030, 0.6082, 0.7100, 0.7932, 0.8620, 0.9149, 0.9540,
        0.9803, 0.9950, 1.0000, 0.9950, 0.9786, 0.9520, 0.9154, 0.8700, 0.8163, 0.7570, 0.6949,
        0.6310, 0.5668, 0.5030, 0.4412, 0.3810, 0.3210, 0.2650, 0.2170, 0.1750, 0.1382, 0.1070,
        0.0816, 0.0610, 0.0446, 0.0320, 0.0232, 0.0170, 0.0119, 0.0082, 0.0057, 0.0041, 0.0029,
        0.0021, 0.0015, 0.0010, 0.0007, 0.0005, 0.0004, 0.0002, 0.0002, 0.0001, 0.0001, 0.0001,
        0.0000, 0.0000, 0.0000, 0.0000 };
    float z[81] = {
        0.0065, 0.0105, 0.0201, 0.0362, 0.0679, 0.1102, 0.2074, 0.3713, 0.6456, 1.0391, 1.3856,
        1.6230, 1.7471, 1.7826, 1.7721, 1.7441, 1.6692, 1.5281, 1.2876, 1.0419, 0.8130, 0.6162,
        0.4652, 0.3533, 0.2720, 0.2123, 0.1582, 0.1117, 0.0782, 0.0573, 0.0422, 0.0298, 0.0203,
        0.0134, 0.0087, 0.0057, 0.0039, 0.0027, 0.0021, 0.0018, 0.0017, 0.0014, 0.0011, 0.0010,
        0.0008, 0.0006, 0.0003, 0.0002, 0.0002, 0.0001, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000,
        0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000,
        0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000, 0.0000,
        0.0000, 0.0000, 0.0000, 0.0000 };
    return vector(x[i], y[i], z[i]);
}

vector in_gamut(vector c)
{
    return vector(pick(c[0] < 0.0, 0.0, c[0]), pick(c[1] < 0.0, 0.0, c[1]), pick(c[2] < 0.0, 0.0, c[2]));
}

vector wavelength_xyz(float nanometres) SHARED
{
    float place = (nanometres - 380.0) / 5.0;
    int i = to_int(place);
    int visible = (i >= 0) & (i < 80);
    float t = place - (float)i;
    i = pick(visible, i, 0);
    return pick(visible, observer(i) * (1.0 - t) + observer(i + 1) * t, vector(0.0));
}

// The scale brings the brightest component to about 1.
vector osl_wavelength_color(float nanometres, matrix xyz_to_rgb) EXPORT
{
    return in_gamut(osl_transformv(xyz_to_rgb, wavelength_xyz(detach(nanometres))) * 0.396825396825397);
}

// Planck's law, summed against the observer. In watts a square metre.
vector planck_xyz(float kelvin) SHARED
{
    vector sum = 0.0;
    for (int i = 0; i < 81; ++i) {
        float metres = (380.0 + 5.0 * (float)i) * 1e-9;
        float square = metres * metres;
        float power = 3.74183e-16 * (1.0 / (square * square * metres));
        sum += power / osl_expm1(1.4388e-2 / (metres * kelvin)) * 5e-9 * observer(i);
    }
    return sum;
}

vector blackbody_sum(float kelvin, matrix xyz_to_rgb) EXPORT
{
    return in_gamut(osl_transformv(xyz_to_rgb, planck_xyz(detach(kelvin))));
}

// From 800 to 12,000 K the colour is interpolated in a table of its fifth root, whose entry i is at
// 800 + 2 i^1.5 K. Below that a body hardly glows.
#define DRAPER_POINT 800.0

float fifth_root(float x) { return pick(x > 0.0, precise_pow(x, 0.2), 0.0); }

vector planck_table(int i) TABULATED(317)
{
    float r = f_sqrt((float)i);
    return planck_xyz(r * r * r * 2.0 + DRAPER_POINT);
}

vector blackbody_entry(vector xyz, matrix xyz_to_rgb) EXPORT
{
    vector c = in_gamut(osl_transformv(xyz_to_rgb, xyz));
    return vector(fifth_root(c[0]), fifth_root(c[1]), fifth_root(c[2]));
}

void blackbody_place(float kelvin, output int tabulated, output int entry, output float t) EXPORT
{
    float r = osl_cbrt((confine(kelvin, DRAPER_POINT, 12000.0) - DRAPER_POINT) * 0.5);
    tabulated = kelvin < 12000.0;
    entry = (int)(r * r);
    t = r * r - (float)entry;
}

vector blackbody_between(float kelvin, vector below, vector above, float t) EXPORT
{
    vector c = below * (1.0 - t) + above * t;
    vector square = c * c;
    return pick(kelvin < DRAPER_POINT, vector(1.0e-6, 0.0, 0.0), square * square * c);
}
