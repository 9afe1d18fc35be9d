package dev.chiaro.internal.runtime;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Times stages that follow each other. */
public final class StageTimes {
  private final SequencedMap<String, Duration> times = new LinkedHashMap<>();
  private long start = System.nanoTime();

  /** Ends a stage, and starts the next. */
  public void end(String stage) {
    long now = System.nanoTime();
    times.put(stage, Duration.ofNanos(now - start));
    start = now;
  }

  public SequencedMap<String, Duration> times() {
    return Collections.unmodifiableSequencedMap(times);
  }
}
