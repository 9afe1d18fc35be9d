package dev.chiaro.internal.optix.emulator;

/**
 * A declaration after its state space, such as {@code .align 8 .b8 name[16]}.
 *
 * @param bytes the size of an element
 */
record PtxVariable(String name, int bytes, int length) {
  static PtxVariable read(Tokens tokens) {
    if (tokens.accept(".align")) {
      tokens.take();
    }
    String type = tokens.take();
    String name = tokens.take();
    int length = 1;
    if (tokens.accept("[")) {
      length = (int) Tokens.number(tokens.take());
      tokens.expect("]");
    }
    return new PtxVariable(name, bytesOf(type), length);
  }

  /** The size of the type that ends a mnemonic or stands alone. */
  static int bytesOf(String type) {
    return type.endsWith("64") ? Long.BYTES : type.endsWith("8") ? 1 : Integer.BYTES;
  }

  int size() {
    return bytes * length;
  }
}
