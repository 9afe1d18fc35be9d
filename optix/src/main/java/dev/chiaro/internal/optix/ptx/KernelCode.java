package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.FLOAT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.LONG;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.PREDICATE;
import static dev.chiaro.internal.optix.ptx.PtxText.at;
import static dev.chiaro.internal.optix.ptx.StateSpaces.GLOBAL;
import static dev.chiaro.internal.optix.ptx.StateSpaces.READ_ONLY;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.BlockService.Access;
import dev.chiaro.internal.lowering.library.DeviceOp;
import dev.chiaro.internal.optix.ptx.PtxText.Kind;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes the externals of kernels: the accesses of their blocks, and the {@link DeviceOp}s.
 *
 * @param lastShared the index to which those of the shared block are clamped
 * @param lastOwn the same for the own block
 * @param groups how many the kernel can call
 */
record KernelCode(Api api, int lastShared, int lastOwn, int groups) {
  static final int PAYLOAD_VALUES = 2;

  /** A read of so many shared words starts at a multiple of four, as {@code memory.h} says. */
  private static final int ALIGNED_WORDS = 12;

  private static final int VECTOR = 4;
  private static final int PAYLOAD_REGISTERS = 32;
  private static final int ALL_VISIBLE = 255;
  private static final int TERMINATE_ON_FIRST_HIT = 4;
  private static final int OWN_STRIDE = Integer.BYTES * KernelAbi.WARP;
  private static final Operand LAUNCH = Operand.of(MemoryArea.LAUNCH);

  static Set<MemoryArea> areas(Extern extern) {
    if (!extern.accessesBlock()) {
      return Set.of(MemoryArea.LAUNCH);
    }
    return Set.of(Access.of(extern) == Access.SHARED ? MemoryArea.SHARED : MemoryArea.OWN);
  }

  /** The function that runs a group, which under OptiX is the direct callable of that number. */
  String groupName(int number) {
    return (api == Api.OPTIX ? "__direct_callable__" : "") + "group" + number;
  }

  /** {@code label} starts the names of any labels that the code needs. */
  List<Operand> write(PtxText code, Extern extern, List<Operand> arguments, String label) {
    DeviceOp op = DeviceOp.of(extern);
    if (op == null) {
      return Access.of(extern) == Access.SHARED
          ? readShared(code, arguments.getFirst(), extern.results())
          : accessOwn(code, arguments, extern.results());
    }
    return switch (op) {
      case NEXT_ITEM -> List.of(code.value(INT, "atom.global.add.u32", at(results(code), 0), 1));
      case PUT_RESULT -> {
        code.store(
            GLOBAL,
            at(code.element(results(code), arguments.getFirst(), Integer.BYTES), 0),
            arguments.getLast());
        yield List.of();
      }
      case CALL_GROUP -> {
        if (api == Api.OPTIX) {
          code.callDirect(arguments.getFirst(), List.of(LAUNCH, IntrinsicCode.INDEX));
        } else {
          dispatch(code, arguments.getFirst(), 0, groups, label);
          code.label(label);
        }
        yield List.of();
      }
      case CAST_RAY -> castRay(code, arguments);
    };
  }

  private static Operand results(PtxText code) {
    return code.global(code.load(LONG, READ_ONLY, at(LAUNCH, KernelAbi.RESULTS)));
  }

  private List<Operand> readShared(PtxText code, Operand index, List<Type.Scalar> types) {
    Operand start =
        code.element(
            Operand.of(MemoryArea.SHARED),
            code.value(INT, "min.u32", index, lastShared),
            Integer.BYTES);
    List<Operand> words = new ArrayList<>();
    while (words.size() < types.size()) {
      String address = at(start, Integer.BYTES * words.size());
      if (types.size() < ALIGNED_WORDS) {
        words.add(code.load(Kind.of(types.get(words.size())), READ_ONLY, address));
      } else {
        List<Operand> four = Stream.generate(() -> code.fresh(INT)).limit(VECTOR).toList();
        code.op("ld" + READ_ONLY + ".v4.b32", PtxText.list(four, "{", "}"), address);
        for (Operand bits : four.subList(0, Math.min(VECTOR, types.size() - words.size()))) {
          words.add(code.value(Kind.of(types.get(words.size())), "mov.b32", bits));
        }
      }
    }
    return words;
  }

  /** A thread has one point, so a column is one word. */
  private List<Operand> accessOwn(PtxText code, List<Operand> arguments, List<Type.Scalar> types) {
    Operand own = Operand.of(MemoryArea.OWN);
    Operand index = arguments.getFirst();
    String address =
        index.text().startsWith("%")
            ? at(code.element(own, code.value(INT, "min.u32", index, lastOwn), OWN_STRIDE), 0)
            : at(
                own,
                OWN_STRIDE
                    * (int)
                        Math.min(Integer.toUnsignedLong(Integer.parseInt(index.text())), lastOwn));
    if (types.isEmpty()) {
      code.store(GLOBAL, address, arguments.getLast());
      return List.of();
    }
    return List.of(code.load(Kind.of(types.getFirst()), GLOBAL, address));
  }

  /** Calls one of the groups from {@code first} up to {@code end}, which it finds by halving. */
  private void dispatch(PtxText code, Operand number, int first, int end, String label) {
    if (end - first == 1) {
      code.call(groupName(first), false, List.of(LAUNCH, IntrinsicCode.INDEX), List.of());
      code.op("bra", label);
      return;
    }
    int middle = (first + end) >>> 1;
    code.op(
        "@" + code.value(PREDICATE, "setp.le.s32", middle, number) + " bra", label + "_" + middle);
    dispatch(code, number, first, middle, label);
    code.label(label + "_" + middle);
    dispatch(code, number, middle, end, label);
  }

  /**
   * The ray takes the triangles to skip as its payload, and brings back its hit and the distance.
   */
  private static List<Operand> castRay(PtxText code, List<Operand> ray) {
    Operand zero = Operand.of(0);
    Operand flags =
        code.value(
            INT,
            "selp.b32",
            TERMINATE_ON_FIRST_HIT,
            0,
            code.value(PREDICATE, "setp.ne.b32", ray.getLast(), 0));
    List<Operand> arguments =
        new ArrayList<>(List.of(zero, code.load(LONG, READ_ONLY, at(LAUNCH, KernelAbi.TRIANGLES))));
    arguments.addAll(ray.subList(0, 8));
    // The time, the mask and the flags; the offset and the stride of the hit group, and the miss
    // program.
    arguments.addAll(
        List.of(
            new Operand(FLOAT, "0f00000000"),
            Operand.of(ALL_VISIBLE),
            flags,
            zero,
            Operand.of(1),
            zero));
    arguments.add(Operand.of(PAYLOAD_VALUES));
    arguments.addAll(ray.subList(8, 8 + PAYLOAD_VALUES));
    arguments.addAll(Collections.nCopies(PAYLOAD_REGISTERS - PAYLOAD_VALUES, zero));
    List<Operand> payload =
        Stream.generate(() -> code.fresh(INT)).limit(PAYLOAD_REGISTERS).toList();
    code.optix(payload, "trace_typed_32", arguments);
    return List.of(payload.getFirst(), code.value(FLOAT, "mov.b32", payload.get(1)));
  }

  /** The programs that answer such a ray. */
  static String hitPrograms(Launchable.Hits hits, String miss) {
    PtxText closest = new PtxText();
    setPayload(closest, 0, closest.optix(INT, "read_primitive_idx"));
    setPayload(closest, 1, closest.value(INT, "mov.b32", closest.optix(FLOAT, "get_ray_tmax")));

    PtxText any = new PtxText();
    Operand triangle = any.optix(INT, "read_primitive_idx");
    Operand isFirst =
        any.value(PREDICATE, "setp.eq.b32", triangle, any.optix(INT, "get_payload", Operand.of(0)));
    Operand isSecond =
        any.value(PREDICATE, "setp.eq.b32", triangle, any.optix(INT, "get_payload", Operand.of(1)));
    any.op("@!" + any.value(PREDICATE, "or.pred", isFirst, isSecond) + " bra", "COUNTS");
    any.optix(List.of(), "ignore_intersection", List.of());
    any.label("COUNTS");

    PtxText missed = new PtxText();
    setPayload(missed, 0, Operand.of(-1));
    return program(hits.closest(), closest) + program(hits.any(), any) + program(miss, missed);
  }

  private static void setPayload(PtxText code, int number, Operand value) {
    code.optix(List.of(), "set_payload", List.of(Operand.of(number), value));
  }

  private static String program(String name, PtxText code) {
    code.op("ret");
    return code.finish(".visible .entry " + name + "()", "");
  }
}
