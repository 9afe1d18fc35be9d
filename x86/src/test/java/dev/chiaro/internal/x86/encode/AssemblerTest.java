package dev.chiaro.internal.x86.encode;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.MemorySizeOptions;
import com.github.icedland.iced.x86.fmt.NumberBase;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every instruction that can be encoded reads back rightly in an independent disassembler. */
class AssemblerTest {
  private static final List<String> WORDS =
      List.of("eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi");

  /**
   * The operands where they differ from all vectors, or all general registers. The letters stand
   * for a general register of 32 or 64 bits, a mask, an xmm, a whole vector and half of one.
   */
  private static final Map<Opcode, String> SHAPES =
      Map.ofEntries(
          entry(Opcode.VMOVD, "xg"),
          entry(Opcode.VMOVD_OUT, "gx"),
          entry(Opcode.VMOVMSKPS, "gv"),
          entry(Opcode.VBROADCASTSS, "vx"),
          entry(Opcode.VCVTDQ2PD, "vh"),
          entry(Opcode.VCVTTPD2DQ, "hv"),
          entry(Opcode.VEXTRACTI128, "hv"),
          entry(Opcode.VINSERTI128, "vvh"),
          entry(Opcode.VEXTRACTI32X8, "hv"),
          entry(Opcode.VINSERTI32X8, "vvh"),
          entry(Opcode.VPMOVM2D, "vk"),
          entry(Opcode.VPMOVD2M, "kv"),
          entry(Opcode.KMOVW_FROM_GENERAL, "kg"),
          entry(Opcode.KMOVW_TO_GENERAL, "gk"),
          entry(Opcode.MOVSXD, "qg"));

  private static final Set<Opcode> ON_STACK = Set.of(Opcode.PUSH, Opcode.POP, Opcode.CALL);
  private static final Set<Opcode> ON_MEMORY =
      Set.of(Opcode.LEA, Opcode.VPGATHERDD, Opcode.KMOVW_OUT);

  private static final int[] OFFSETS = {
    0, 4, 32, 64, 127, 128, -128, -129, 508, 512, 4064, 8128, 8192, -8192, -8256, 1 << 20
  };

  @ParameterizedTest
  @EnumSource(Opcode.class)
  void eachOpcodeInEachForm(Opcode opcode) {
    SplittableRandom random = new SplittableRandom(opcode.name().hashCode());
    List<Size> sizes = sizesOf(opcode);
    for (int round = 0; round < 600; round++) {
      Size size = sizes.get(random.nextInt(sizes.size()));
      boolean isEvex =
          size == Size.ZMM
              || opcode.isEvexOnly()
              || (sizes.contains(Size.ZMM) && random.nextBoolean());
      boolean inMemory =
          ON_MEMORY.contains(opcode) || (opcode.canRead(64, size) && random.nextBoolean());
      check(opcode, size, isEvex, inMemory, random);
    }
  }

  private static List<Size> sizesOf(Opcode opcode) {
    String name = opcode.name();
    if (!name.startsWith("V")) {
      boolean isNarrow = ON_STACK.contains(opcode) || name.matches("K.*|S..X|RORX");
      return opcode == Opcode.MOVSXD
          ? List.of(Size.QWORD)
          : isNarrow ? List.of(Size.DWORD) : List.of(Size.DWORD, Size.QWORD);
    }
    if (name.matches("V.*SS|VMOVD.*") && opcode != Opcode.VBROADCASTSS) {
      return List.of(Size.XMM);
    }
    return switch (opcode) {
      case VINSERTI128, VEXTRACTI128 -> List.of(Size.YMM);
      case VINSERTI32X8, VEXTRACTI32X8 -> List.of(Size.ZMM);
      case VPERMD -> List.of(Size.YMM, Size.ZMM);
      case VBLENDVPS, VMOVMSKPS, VTESTPS -> List.of(Size.XMM, Size.YMM);
      default -> List.of(Size.XMM, Size.YMM, Size.ZMM);
    };
  }

  private static String shapesOf(Opcode opcode, Size size, boolean isEvex) {
    String name = opcode.name();
    if (isEvex && name.matches("VP?CMP.*")) {
      return "kvv";
    }
    String general = size == Size.QWORD || ON_STACK.contains(opcode) ? "qqq" : "ggg";
    return SHAPES.getOrDefault(
        opcode, name.startsWith("V") ? "vvvv" : name.startsWith("K") ? "kkk" : general);
  }

  /** The fields that hold the operands, in the order of the text. */
  private static List<Field> fieldsOf(Opcode opcode, boolean isEvex) {
    return switch (opcode.form) {
      case BINARY, FUSED, TERNARY -> List.of(Field.REG, Field.EXTRA, Field.OPERAND);
      case BLEND -> List.of(Field.REG, Field.EXTRA, Field.OPERAND, Field.IMMEDIATE);
      case COUNTED, GATHER ->
          isEvex
              ? List.of(Field.REG, Field.OPERAND)
              : List.of(Field.REG, Field.OPERAND, Field.EXTRA);
      case SHIFT -> List.of(Field.EXTRA, Field.OPERAND);
      case OUT -> List.of(Field.OPERAND, Field.REG);
      case UNARY, UPDATE, COMPARE ->
          opcode == Opcode.TEST
              ? List.of(Field.OPERAND, Field.REG)
              : List.of(Field.REG, Field.OPERAND);
      case IN_PLACE, ALONE -> List.of(Field.OPERAND);
    };
  }

  private enum Field {
    REG,
    EXTRA,
    OPERAND,
    IMMEDIATE
  }

  private static void check(
      Opcode opcode, Size size, boolean isEvex, boolean inMemory, SplittableRandom random) {
    int[] vectors = random.ints(0, isEvex ? 32 : 16).distinct().limit(5).toArray();
    String shapes = shapesOf(opcode, size, isEvex);
    List<Field> fields = fieldsOf(opcode, isEvex);
    Map<Field, Integer> registers = new EnumMap<>(Field.class);
    List<String> operands = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      char shape = shapes.charAt(i);
      int register =
          switch (shape) {
            case 'g', 'q' -> random.nextInt(16);
            case 'k' -> Registers.K0 + random.nextInt(8);
            default -> Registers.VECTOR0 + vectors[i];
          };
      registers.put(fields.get(i), register);
      operands.add(name(shape, size, register));
    }
    boolean isGather = opcode.form == Opcode.Form.GATHER;
    int index = isGather ? Registers.VECTOR0 + vectors[4] : random.nextInt(-1, 16);
    index = index == Registers.RSP ? Registers.NONE : index;
    Memory memory =
        new Memory(
            random.nextInt(16),
            index,
            index == Registers.NONE ? 0 : random.nextInt(4),
            OFFSETS[random.nextInt(OFFSETS.length)]);
    if (inMemory) {
      operands.set(fields.indexOf(Field.OPERAND), text(memory, isGather ? 'v' : 'q', size));
    }
    boolean needsEvex =
        size == Size.ZMM
            || opcode.isEvexOnly()
            || operands.toString().matches(".*mm(1[6-9]|[23]\\d).*");
    if (isEvex != needsEvex) {
      return;
    }

    int immediate = 0;
    if (opcode.form == Opcode.Form.BLEND) {
      immediate = (registers.get(Field.IMMEDIATE) & 15) << 4;
    } else if (opcode == Opcode.CMOV) {
      immediate = Condition.GREATER.code;
    } else if (opcode.immediateBytes() > 0) {
      immediate =
          opcode.immediateBytes() == 4
              ? OFFSETS[random.nextInt(OFFSETS.length)]
              : 2 + random.nextInt(30);
      operands.add(Integer.toString(immediate));
    }
    if (isEvex && inMemory && opcode.canBroadcast() && random.nextBoolean()) {
      immediate |= Assembler.BROADCAST;
      int at = fields.indexOf(Field.OPERAND);
      operands.set(at, operands.get(at) + "{1to" + size.bytes / Integer.BYTES + "}");
    }
    if (isEvex && (isGather || (!opcode.name().contains("2") && random.nextBoolean()))) {
      int mask = 1 + random.nextInt(7);
      boolean zeroes = opcode == Opcode.VMOVUPS && random.nextBoolean();
      immediate |= Assembler.under(Registers.K0 + mask) | (zeroes ? Assembler.ZEROING : 0);
      String suffix = isGather ? ",k" + mask : "{k" + mask + "}" + (zeroes ? "{z}" : "");
      operands.set(0, operands.getFirst() + suffix);
    }
    int reg = registers.getOrDefault(Field.REG, 0);
    int extra = registers.getOrDefault(Field.EXTRA, 0);
    int bits = immediate;
    assertEquals(
        List.of(mnemonic(opcode, isEvex) + " " + String.join(",", operands)),
        disassemble(
            out -> {
              if (inMemory) {
                out.emit(opcode, size, reg, extra, memory, bits);
              } else {
                out.emit(opcode, size, reg, extra, registers.get(Field.OPERAND), bits);
              }
            }));
  }

  private static String mnemonic(Opcode opcode, boolean isEvex) {
    String name = opcode.name().split("_", 2)[0].toLowerCase(Locale.ROOT);
    return switch (opcode) {
      case CMOV -> "cmovg";
      case VPAND, VPANDN, VPOR, VPXOR -> isEvex ? name + "d" : name;
      case VROUNDPS -> isEvex ? "vrndscaleps" : name;
      default -> name;
    };
  }

  @Test
  void thoseWithMethodsOfTheirOwn() {
    assertEquals(
        List.of(
            "mov ecx,-5",
            "mov r13d,7",
            "setl al",
            "movzx r9d,al",
            "seta al",
            "movzx esi,al",
            "lea r15,[0]",
            "call 5",
            "jmp 40",
            "jne 0",
            "jmp 1000",
            "jle 3",
            "vzeroupper",
            "cpuid",
            "xgetbv",
            "ret"),
        disassemble(
            out -> {
              out.moveValue(Registers.RCX, -5);
              out.moveValue(Registers.R13, 7);
              out.set(Condition.LESS, 9);
              out.set(Condition.ABOVE, Registers.RSI);
              out.loadAddress(Registers.R15, 0);
              out.call(5);
              out.jump(null, 40, true);
              out.jump(Condition.NOT_EQUAL, 0, true);
              out.jump(null, 1000, false);
              out.jump(Condition.NOT_GREATER, 3, false);
              out.vzeroupper();
              out.cpuid();
              out.xgetbv();
              out.ret();
            }));
  }

  @Test
  void eachConditionHasItsCodeAndItsOpposite() {
    assertEquals(
        List.of(
            "jb 0", "jae 0", "je 0", "jne 0", "jbe 0", "ja 0", "jl 0", "jge 0", "jle 0", "jg 0"),
        disassemble(
            out -> List.of(Condition.values()).forEach(condition -> out.jump(condition, 0, true))));
    for (Condition condition : Condition.values()) {
      assertEquals(condition.code ^ 1, condition.negated().code);
    }
  }

  private static String name(char shape, Size size, int number) {
    return switch (shape) {
      case 'g' -> number < 8 ? WORDS.get(number) : "r" + number + "d";
      case 'q' -> number < 8 ? "r" + WORDS.get(number).substring(1) : "r" + number;
      case 'k' -> "k" + (number - Registers.K0);
      case 'v' -> size.name().toLowerCase(Locale.ROOT) + (number - Registers.VECTOR0);
      default -> (shape == 'h' && size == Size.ZMM ? "ymm" : "xmm") + (number - Registers.VECTOR0);
    };
  }

  private static String text(Memory memory, char indexShape, Size size) {
    String index =
        memory.index() == Registers.NONE ? "" : "+" + name(indexShape, size, memory.index());
    String scale = memory.shift() == 0 ? "" : "*" + (1 << memory.shift());
    String offset = memory.offset() == 0 ? "" : String.format(Locale.ROOT, "%+d", memory.offset());
    return "[" + name('q', size, memory.base()) + index + scale + offset + "]";
  }

  private static List<String> disassemble(Consumer<Assembler> code) {
    Assembler out = new Assembler();
    code.accept(out);
    IntelFormatter formatter = new IntelFormatter();
    formatter.getOptions().setNumberBase(NumberBase.DECIMAL);
    formatter.getOptions().setSignedImmediateOperands(true);
    formatter.getOptions().setUsePseudoOps(false);
    formatter.getOptions().setShowBranchSize(false);
    formatter.getOptions().setBranchLeadingZeros(false);
    formatter.getOptions().setMemorySizeOptions(MemorySizeOptions.NEVER);
    Decoder decoder = new Decoder(64, new ByteArrayCodeReader(out.toBytes()));
    List<String> lines = new ArrayList<>();
    while (decoder.getIP() < out.size()) {
      Instruction instruction = decoder.decode();
      StringOutput line = new StringOutput();
      formatter.format(instruction, line);
      lines.add(line.toString());
    }
    return lines;
  }
}
