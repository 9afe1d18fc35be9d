/* Runs an export that has 3 int inputs and OUTPUTS int outputs, in LANES lanes, on the triples of
   the file that the argument names. It prints the outputs, one to a line. */
#include <stdint.h>
#include <stdio.h>

void run(void *uniforms, void *inputs, void *outputs, void *scratch, int32_t *context
#if LANES > 1
         , uint64_t mask
#endif
);

int main(int argc, char **argv) {
  static uint64_t scratch[1024];
  int32_t in[3][LANES], out[OUTPUTS][LANES], cancelled = 0;
  FILE *file = fopen(argv[1], "r");
  for (int count = LANES; count == LANES;) {
    count = 0;
    while (count < LANES && fscanf(file, "%d %d %d", &in[0][count], &in[1][count], &in[2][count]) == 3)
      count++;
#if LANES > 1
    run(NULL, in, out, scratch, &cancelled, (1u << count) - 1);
#else
    run(NULL, in, out, scratch, &cancelled);
#endif
    for (int lane = 0; lane < count; lane++)
      for (int i = 0; i < OUTPUTS; i++) printf("%d\n", out[i][lane]);
  }
}
