package dev.chiaro.internal.renderer.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.Backend;
import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.runtime.kernel.WordBlock;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class SamplingTest {
  /** Takes a pixel, a sample and a use for each. */
  private static float[][] pairs(int count, IntFunction<float[]> inputs) {
    float[][] all = new float[count][];
    Arrays.setAll(all, inputs);
    return Checks.run("check_sobol", Backend.WIDE, new WordBlock(1), all);
  }

  @Test
  void anyAlignedRunOfSobolPairsHasOneInEachBoxOfEveryShape() {
    for (int first : new int[] {0, 256}) {
      for (int columns = 1; columns <= 256; columns *= 2) {
        Set<Integer> boxes = new HashSet<>();
        for (float[] pair : pairs(256, i -> new float[] {77, first + i, 3})) {
          int rows = 256 / columns;
          int column = (int) (pair[0] * columns);
          boxes.add(column * rows + (int) (pair[1] * rows));
        }
        assertEquals(256, boxes.size());
      }
    }
  }

  @Test
  void usesAndPixelsAreUnrelated() {
    double acrossUses = 0;
    double acrossPixels = 0;
    float[][] oneUse = pairs(4096, i -> new float[] {5, i, 1});
    float[][] nextUse = pairs(4096, i -> new float[] {5, i, 2});
    float[][] pixels = pairs(4097, i -> new float[] {i, 0, 1});
    for (int i = 0; i < 4096; i++) {
      acrossUses += oneUse[i][0] * nextUse[i][0];
      acrossPixels += pixels[i][0] * pixels[i + 1][0];
    }
    assertEquals(0.25, acrossUses / 4096, 0.01);
    assertEquals(0.25, acrossPixels / 4096, 0.01);
  }

  @Test
  void aChoiceFollowsItsWeightsAndNeverPicksAZero() {
    float[] weights = {0, 3, 0, 0, 1, 0, 0, 0, 0, 0, 4, 0};
    WordBlock table = new WordBlock(ChoiceTable.words(weights.length));
    assertEquals(8, ChoiceTable.write(table, 0, weights));
    float[][] numbers = new float[65][];
    Arrays.setAll(numbers, i -> new float[] {Math.min(i / 64f, Math.nextDown(1f)), weights.length});
    float[][] picks = Checks.run("check_choice", Backend.WIDE, table, numbers);
    float[] counts = new float[weights.length];
    for (int i = 0; i < 64; i++) {
      counts[(int) picks[i][0]] += 1 / 8f;
    }
    assertArrayEquals(weights, counts);
    assertEquals(10, picks[64][0]);
    assertEquals(0.5f, picks[48][1]);
  }

  @Test
  void theSineIsAsGoodAsAFloat() {
    for (float turns = -1; turns < 2; turns += 0.003f) {
      assertEquals(Math.sin(2 * Math.PI * turns), Directions.sinTurns(turns), 4e-7);
    }
  }
}
