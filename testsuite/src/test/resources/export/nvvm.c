/* Usage: nvvm IN.ll OUT.ptx. Has libNVVM verify and compile LLVM text. */
#include <nvvm.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  FILE *in = fopen(argv[1], "rb");
  fseek(in, 0, SEEK_END);
  size_t size = ftell(in);
  char *text = malloc(size);
  rewind(in);
  fread(text, 1, size, in);

  const char *options[] = {"-arch=compute_75", "-fma=0", "-opt=0"};
  nvvmProgram program;
  nvvmCreateProgram(&program);
  if (nvvmAddModuleToProgram(program, text, size, argv[1]) ||
      nvvmVerifyProgram(program, 3, options) || nvvmCompileProgram(program, 3, options)) {
    nvvmGetProgramLogSize(program, &size);
    nvvmGetProgramLog(program, text = malloc(size));
    puts(text);
    return 1;
  }
  nvvmGetCompiledResultSize(program, &size);
  nvvmGetCompiledResult(program, text = malloc(size));
  FILE *out = fopen(argv[2], "w");
  fputs(text, out);
  return fclose(out);
}
