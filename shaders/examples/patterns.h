// Patterns that the example materials share.

#pragma once

// Noise at several scales, each half as large and as strong as the one before.
float fbm(point p, int octaves)
{
    float sum = 0;
    float weight = 1;
    point q = p;
    for (int octave = 0; octave < octaves; ++octave) {
        float layer = noise("perlin", q);
        sum += weight * layer;
        weight *= 0.5;
        q = 2.03 * q + vector(1.3, 4.7, 2.9);
    }
    return sum;
}

// The distances to the two nearest of some scattered points, one in each unit cube.
void cells(point p, output float nearest, output float second)
{
    nearest = second = 10;
    point home = floor(p);
    for (int x = -1; x <= 1; ++x)
        for (int y = -1; y <= 1; ++y)
            for (int z = -1; z <= 1; ++z) {
                point cube = home + vector(x, y, z);
                vector offset = cellnoise(cube);
                float away = distance(p, cube + offset);
                second = min(second, max(nearest, away));
                nearest = min(nearest, away);
            }
}
