package dev.chiaro.internal.runtime;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the modules that a host may leave out. Each has a class called {@code Provider}. A service
 * loader would open the jar, which a start from the JVM's cache otherwise never does.
 */
public final class OptionalModules {
  /** The commands put this class, and not all modules, on the boot class path. */
  private static final ClassLoader LOADER =
      Objects.requireNonNullElse(
          OptionalModules.class.getClassLoader(), ClassLoader.getSystemClassLoader());

  private OptionalModules() {}

  public static boolean has(String module) {
    return find(module) != null;
  }

  public static <T> @Nullable T provider(String module, Class<T> type) {
    Class<?> found = find(module);
    try {
      return found == null ? null : type.cast(found.getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("chiaro-" + module + " is of another release", e);
    }
  }

  private static @Nullable Class<?> find(String module) {
    try {
      return Class.forName("dev.chiaro.internal." + module + ".Provider", false, LOADER);
    } catch (ClassNotFoundException _) {
      return null;
    }
  }
}
