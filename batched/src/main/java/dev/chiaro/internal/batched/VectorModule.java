package dev.chiaro.internal.batched;

/**
 * Makes the Vector API available on first need.
 *
 * <p>Starting the JVM with {@code --add-modules jdk.incubator.vector} prints a warning and turns
 * off ahead-of-time class linking, so the commands leave the flag out and load the module here. A
 * host program passes the flag itself.
 */
public final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";
  private static final boolean AVAILABLE =
      ModuleLayer.boot().findModule(NAME).isPresent() || load();

  private VectorModule() {}

  /** Whether Vector API classes can be used. Ask before touching any class that names one. */
  public static boolean isAvailable() {
    return AVAILABLE;
  }

  /** Works only where {@code jdk.internal.module} is exported, as the launchers have it. */
  private static boolean load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
      return true;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }
}
