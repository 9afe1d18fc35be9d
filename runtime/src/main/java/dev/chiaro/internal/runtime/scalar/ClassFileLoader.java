package dev.chiaro.internal.runtime.scalar;

import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads generated classes. They are unloaded with it, once nothing uses them. */
public final class ClassFileLoader extends ClassLoader {
  private final Map<String, byte[]> files;

  public ClassFileLoader(Map<String, byte[]> files) {
    super(ClassFileLoader.class.getClassLoader());
    this.files = new ConcurrentHashMap<>(files);
  }

  /**
   * Gives a class that is being generated its superclass, and the constructor for {@link
   * #instantiate}.
   */
  public static ClassBuilder withConstructor(ClassBuilder type, ClassDesc parent) {
    return type.withSuperclass(parent)
        .withMethodBody(
            INIT_NAME,
            MTD_void,
            ClassFile.ACC_PUBLIC,
            code -> code.aload(0).invokespecial(parent, INIT_NAME, MTD_void).return_());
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
