package dev.chiaro.internal.runtime.scalar;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads generated classes. They are unloaded with it, once nothing uses them. */
public final class ClassFileLoader extends ClassLoader {
  private final Map<String, byte[]> files;

  public ClassFileLoader(Map<String, byte[]> files) {
    super(ClassFileLoader.class.getClassLoader());
    this.files = new ConcurrentHashMap<>(files);
  }

  /** Makes an object of a generated class through its constructor of no parameters. */
  public <T> T instantiate(String name, Class<T> type) {
    try {
      return type.cast(loadClass(name).getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the generated class " + name, e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] file = files.remove(name);
    if (file == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, file, 0, file.length);
  }
}
