package dev.chiaro.internal.capi.boundary;

import dev.chiaro.internal.bytes.ByteString;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The C functions that some classes define. The method {@code groupAddLayer} is the function {@code
 * chiaro_group_add_layer}, and the record {@code ShaderInfo} the struct {@code chiaro_shader_info}.
 */
public final class Functions {
  /** One function, to which C hands its arguments as one struct. */
  public record Function(
      String name, Method method, StructMembers parameters, @Nullable Codec result) {
    /** The reply, or null for a function with no result. */
    public byte @Nullable [] call(long arguments) {
      try {
        Object value = method.invoke(null, parameters.read(arguments));
        return result == null ? null : Reply.of(result, value, false);
      } catch (ReflectiveOperationException e) {
        throw unwrapped(e);
      }
    }
  }

  private final List<Function> list;

  /** Each after those that it holds. */
  private final Map<Class<?>, Codec> codecs = new LinkedHashMap<>();

  /**
   * Finds the public methods of the classes.
   *
   * @param handles the C names of the classes whose objects stay in Java
   */
  public Functions(List<Class<?>> classes, Map<String, Class<?>> handles) {
    codecs.put(boolean.class, Codec.Scalar.BOOL);
    codecs.put(int.class, Codec.Scalar.INT);
    codecs.put(Integer.class, Codec.Scalar.INT);
    codecs.put(float.class, Codec.Scalar.FLOAT);
    codecs.put(long.class, Codec.Scalar.LONG);
    codecs.put(String.class, new Codec.Text(true));
    codecs.put(ByteString.class, new Codec.Text(false));
    codecs.put(byte[].class, new Codec.Bytes());
    codecs.put(Data.class, new DataCodec(codec(Data.Type.class)));
    new TreeMap<>(handles).forEach((name, type) -> codecs.put(type, new Codec.Handle(name, type)));
    Map<String, Method> methods = new TreeMap<>();
    for (Class<?> owner : classes) {
      for (Method method : owner.getDeclaredMethods()) {
        if (Modifier.isPublic(method.getModifiers())) {
          methods.put(method.getName(), method);
        }
      }
    }
    list = methods.values().stream().map(this::function).toList();
  }

  /** In the order of their numbers. */
  public List<Function> list() {
    return list;
  }

  public Map<Class<?>, Codec> codecs() {
    return codecs;
  }

  private Function function(Method method) {
    List<String> names = new ArrayList<>();
    List<Codec> parameters = new ArrayList<>();
    for (Type type : method.getGenericParameterTypes()) {
      Codec codec = codec(type);
      names.add("a" + names.size());
      parameters.add(codec instanceof Codec.Struct ? new Codec.Pointer(codec) : codec);
    }
    return new Function(
        "chiaro_" + snake(method.getName()),
        method,
        StructMembers.of(names, parameters),
        method.getReturnType() == void.class ? null : codec(method.getGenericReturnType()));
  }

  public Codec codec(Type type) {
    if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
      return new Codec.Sequence(codec(list.getActualTypeArguments()[0]));
    }
    Class<?> plain = (Class<?>) type;
    Codec codec = codecs.get(plain);
    if (codec == null) {
      String name = "chiaro" + snake(plain.getSimpleName());
      codec =
          plain.isEnum()
              ? new Codec.Choice(name, List.of(plain.getEnumConstants()))
              : struct(name, plain);
      codecs.put(plain, codec);
    }
    return codec;
  }

  private Codec struct(String name, Class<?> type) {
    List<String> names = new ArrayList<>();
    List<Codec> members = new ArrayList<>();
    List<Method> accessors = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      names.add(snake(component.getName()));
      members.add(codec(component.getGenericType()));
      accessors.add(component.getAccessor());
    }
    return new Codec.Struct(
        name, StructMembers.of(names, members), type.getDeclaredConstructors()[0], accessors);
  }

  private static String snake(String camel) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < camel.length(); i++) {
      char letter = camel.charAt(i);
      name.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
    }
    return name.toString();
  }

  /** What a method or a constructor threw. */
  static RuntimeException unwrapped(ReflectiveOperationException failure) {
    return switch (failure.getCause()) {
      case RuntimeException cause -> cause;
      case Error cause -> throw cause;
      case null, default -> throw new LinkageError(failure.toString(), failure);
    };
  }
}
