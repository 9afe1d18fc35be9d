package dev.chiaro.internal.testsuite.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.runtime.scalar.ClassFileLoader;
import dev.chiaro.internal.testing.Hosts;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generated classes go with their loaders, which the JVM's own census of live objects counts. */
class UnloadingTest {
  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final Pattern LOADERS =
      Pattern.compile("(\\d+) +\\d+ +" + Pattern.quote(ClassFileLoader.class.getName()) + "\\s");

  @ParameterizedTest
  @EnumSource(names = {"BYTECODE", "VECTORS"})
  @Timeout(120)
  void aDroppedGroupsCodeIsUnloaded(Backend backend) throws Exception {
    ShadingSystem system = Hosts.system(backend);
    // Earlier tests' kernels may still be waiting to be generated.
    while (Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("chiaro-kernel-promoter"))) {
      Thread.sleep(PAUSE);
    }
    int before = liveLoaders();
    List<ShaderGroup> held = new ArrayList<>();
    useUntilCodeIsGenerated(system, held, before);
    held.clear();
    try {
      while (liveLoaders() > before) {
        Thread.sleep(PAUSE);
      }
      assertTrue(liveLoaders() <= before);
    } finally {
      Reference.reachabilityFence(system);
    }
  }

  private static void useUntilCodeIsGenerated(
      ShadingSystem system, List<ShaderGroup> held, int before) throws JMException {
    held.add(
        system
            .newGroup("dropped")
            .layer(
                "main",
                Hosts.compile("shader s(float k = 0, output float out = 0) { out = u * u + k; }"))
            .set("main", "k", Value.of(0.625f))
            .output("main", "out")
            .build());
    // The wide back end generates a kernel in the background once it is hot.
    do {
      assertEquals(4.625f, Hosts.shade(held.getFirst(), Hosts.NO_SERVICES, 1 << 20)[2]);
    } while (liveLoaders() <= before);
  }

  /** Collects garbage, then counts. */
  private static int liveLoaders() throws JMException {
    Object census =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
    Matcher line = LOADERS.matcher(census.toString());
    return line.find() ? Integer.parseInt(line.group(1)) : 0;
  }
}
