package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Root;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * What exported code and its host agree on.
 *
 * @param entry the symbol of the entry point, a C identifier
 * @param members the members of the uniform, input and output structs, in order: each interface
 *     root that the module uses, and any others
 * @param services gives the C identifier of an external's function, which several may share
 * @param hash gives the 64 bits that stand for a string
 */
public record Linkage(
    String entry,
    List<Root> members,
    java.util.function.Function<Extern, String> services,
    ToLongFunction<ByteString> hash) {
  /** The name with an underscore for each character that a C identifier cannot hold. */
  public static String identifier(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9_]", "_");
    return plain.isEmpty() || Character.isDigit(plain.charAt(0)) ? "_" + plain : plain;
  }
}
