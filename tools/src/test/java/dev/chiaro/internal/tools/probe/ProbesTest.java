package dev.chiaro.internal.tools.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.testing.Hosts;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The tracer and the profiler, without the commands around them. */
class ProbesTest {
  private static final String STATEMENTS =
      """
      float steady = k * 2;
      float far = u * 1e38 * steady;
      out = far - far * 2;
      """;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(bytes, true, UTF_8);
  private final ShaderGroup.Builder group =
      Hosts.draft(Backend.BYTECODE, "float k = 3,", STATEMENTS);

  private void assertPrinted(String... parts) {
    String text = bytes.toString(UTF_8);
    for (String part : parts) {
      assertTrue(text.contains(part), text);
    }
  }

  @Test
  void aTraceListsAssignmentsAndFindsTheFirstBadNumbers() {
    Trace trace = new Trace(group, _ -> true, 100, out);
    Hosts.bind(trace.compile().newContext(Hosts.NO_SERVICES), new float[2]).shade(1, 1);
    trace.finish();
    assertPrinted("test.osl:1: steady = 6", "first infinity: test.osl:2", "first NaN: test.osl:3");
  }

  @Test
  void aProfileSaysWhatMakesAVariableVary() {
    new Profile(group).why(List.of("far"), out);
    assertPrinted("far", "the global u");
  }
}
