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
  private static final String LOADER = "jdk.internal.module";

  private VectorModule() {}

  /** Whether Vector API classes can be used. Ask before touching any class that names one. */
  public static boolean isAvailable() {
    return Loaded.IS_AVAILABLE;
  }

  /** The same without loading the module, which a short run never needs. */
  static boolean canBeLoaded() {
    return ModuleLayer.boot().findModule(NAME).isPresent()
        || Object.class.getModule().isExported(LOADER, VectorModule.class.getModule());
  }

  private static final class Loaded {
    static final boolean IS_AVAILABLE = ModuleLayer.boot().findModule(NAME).isPresent() || load();

    /** Works only where the package is exported, as the launchers have it. */
    private static boolean load() {
      try {
        Class.forName(LOADER + ".Modules").getMethod("loadModule", String.class).invoke(null, NAME);
        return true;
      } catch (ReflectiveOperationException e) {
        return false;
      }
    }
  }
}
