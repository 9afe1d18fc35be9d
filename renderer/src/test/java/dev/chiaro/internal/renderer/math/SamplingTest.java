package dev.chiaro.internal.renderer.math;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SamplingTest {
  @Test
  void anyAlignedRunOfSobolPairsHasOneInEachBoxOfEveryShape() {
    for (int first : new int[] {0, 256}) {
      for (int columns = 1; columns <= 256; columns *= 2) {
        Set<Integer> boxes = new HashSet<>();
        for (int i = 0; i < 256; i++) {
          Sobol.Pair pair = Sobol.pair(77, first + i, 3);
          int rows = 256 / columns;
          int column = (int) (pair.u() * columns);
          boxes.add(column * rows + (int) (pair.v() * rows));
        }
        assertEquals(256, boxes.size());
      }
    }
  }

  @Test
  void usesAndPixelsAreUnrelated() {
    double acrossUses = 0;
    double acrossPixels = 0;
    for (int i = 0; i < 4096; i++) {
      acrossUses += Sobol.pair(5, i, 1).u() * Sobol.pair(5, i, 2).u();
      acrossPixels += Sobol.pair(i, 0, 1).u() * Sobol.pair(i + 1, 0, 1).u();
    }
    assertEquals(0.25, acrossUses / 4096, 0.01);
    assertEquals(0.25, acrossPixels / 4096, 0.01);
  }

  @Test
  void aChoiceFollowsItsWeightsAndNeverPicksAZero() {
    float[] weights = {0, 3, 0, 0, 1, 0, 0, 0, 0, 0, 4, 0};
    WeightedChoice choice = new WeightedChoice(weights);
    float[] counts = new float[weights.length];
    for (int i = 0; i < 64; i++) {
      counts[choice.pick(i / 64f)] += 1 / 8f;
    }
    assertArrayEquals(weights, counts);
    assertEquals(10, choice.pick(Scalars.BELOW_ONE));
    assertEquals(0.5f, choice.reuse(10, 0.75f));
  }

  @Test
  void theSineIsAsGoodAsAFloat() {
    for (float turns = -1; turns < 2; turns += 0.003f) {
      assertEquals(Math.sin(2 * Math.PI * turns), Scalars.sinTurns(turns), 4e-7);
    }
  }
}
