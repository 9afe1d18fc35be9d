package dev.chiaro.internal.x86.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.x86.encode.InstructionSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The other tests run what {@link Processor} finds, so they would not notice if it found less. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class ProcessorTest {
  @Test
  void itFindsWhatTheKernelReports() throws IOException {
    List<String> words = List.of(Files.readString(Path.of("/proc/cpuinfo")).split("\\s+"));
    boolean hasAll = words.containsAll(List.of("avx512f", "avx512dq", "avx512bw", "avx512vl"));
    assertEquals(hasAll ? InstructionSet.AVX512 : InstructionSet.AVX2, Processor.instructions());
  }
}
