package dev.chiaro.internal.passes.manager;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up the time that each pass takes. */
public final class PassTimes implements Instrumentation {
  private final Map<String, Long> totals = new LinkedHashMap<>();

  @Override
  public void after(String pass, IrModule module, @Nullable Function function, long nanos) {
    totals.merge(pass, nanos, Long::sum);
  }

  /** A line for each pass in order of first run, then the total. */
  public String report() {
    StringBuilder text = new StringBuilder();
    totals.forEach((pass, nanos) -> text.append(line(pass, nanos)));
    return text + line("total", totals.values().stream().mapToLong(Long::longValue).sum());
  }

  private static String line(String name, long nanos) {
    return String.format(Locale.ROOT, "%10.3f ms  %s\n", nanos / 1e6, name);
  }
}
