package dev.chiaro.internal.capi.boundary;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.List;

/** {@link Data} in C is its type and then an untyped pointer, which is null for no components. */
record DataCodec(Codec type) implements Codec {
  @Override
  public String cType() {
    return "chiaro_value ";
  }

  @Override
  public int size() {
    return type.size() + WORD;
  }

  private static Sequence components(Data.Type type) {
    return new Sequence(
        switch (type.base()) {
          case INT, CLOSURE, STRUCT -> Scalar.INT;
          case STRING -> new Text(false);
          case FLOAT, COLOR, POINT, VECTOR, NORMAL, MATRIX -> Scalar.FLOAT;
        });
  }

  @Override
  public Object read(long address) {
    Data.Type given = (Data.Type) type.read(address);
    long first = (long) Scalar.LONG.read(address + type.size());
    OslType osl = given.osl();
    if (first == 0 || osl.isUnsizedArray()) {
      return new Data(given, Values.NONE);
    }
    List<Object> items = components(given).items(first, osl.componentCount());
    return new Data(
        given,
        switch (given.base()) {
          case CLOSURE, STRUCT -> Values.NONE;
          case INT -> new Values.Ints(items.stream().map(Integer.class::cast).toList());
          case STRING -> new Values.Strings(items.stream().map(ByteString.class::cast).toList());
          case FLOAT, COLOR, POINT, VECTOR, NORMAL, MATRIX ->
              new Values.Floats(items.stream().map(Float.class::cast).toList());
        });
  }

  @Override
  public void write(Reply reply, int at, Object value) {
    Data data = (Data) value;
    type.write(reply, at, data.type());
    if (data.values().size() > 0) {
      reply.point(at + type.size(), components(data.type()).append(reply, data.values().list()));
    }
  }
}
