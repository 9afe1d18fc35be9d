package dev.chiaro.internal.x86.encode;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.MemorySizeOptions;
import com.github.icedland.iced.x86.fmt.NumberBase;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import java.util.ArrayList;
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

  /** The operands where they differ from all vectors, or all general registers: g, x or y. */
  private static final Map<Opcode, String> SHAPES =
      Map.of(
          Opcode.VMOVD, "xg",
          Opcode.VMOVD_OUT, "gx",
          Opcode.VMOVMSKPS, "gy",
          Opcode.VBROADCASTSS, "yx",
          Opcode.VCVTDQ2PD, "yx",
          Opcode.VCVTTPD2DQ, "xy",
          Opcode.VEXTRACTI128, "xy",
          Opcode.VINSERTI128, "yyx",
          Opcode.MOVSXD, "qg");

  private static final Set<Opcode> ONLY_WIDE =
      Set.of(Opcode.VPERMD, Opcode.VINSERTI128, Opcode.VEXTRACTI128, Opcode.MOVSXD);
  private static final Set<Opcode> ON_STACK = Set.of(Opcode.PUSH, Opcode.POP, Opcode.CALL);

  @ParameterizedTest
  @EnumSource(Opcode.class)
  void eachOpcodeInEachForm(Opcode opcode) {
    SplittableRandom random = new SplittableRandom(opcode.name().hashCode());
    for (int round = 0; round < 400; round++) {
      boolean isNarrow =
          opcode.name().matches("V.*SS|VMOVD.*|S..X|RORX") && opcode != Opcode.VBROADCASTSS;
      boolean wide =
          ONLY_WIDE.contains(opcode)
              || (!isNarrow && !ON_STACK.contains(opcode) && random.nextBoolean());
      boolean needsMemory = opcode == Opcode.LEA || opcode == Opcode.VPGATHERDD;
      boolean inMemory = needsMemory || (opcode.canRead(32, wide) && random.nextBoolean());
      check(opcode, wide, inMemory, random);
    }
  }

  private static void check(
      Opcode opcode, boolean wide, boolean inMemory, SplittableRandom random) {
    int[] numbers = random.ints(0, 16).distinct().limit(4).toArray();
    int reg = numbers[0];
    int operand = numbers[2];
    int fourth = numbers[3];
    Opcode.Form form = opcode.form;
    boolean hasExtra =
        switch (form) {
          case BINARY, BLEND, SHIFT, COUNTED, FUSED, GATHER -> true;
          case UNARY, OUT, COMPARE, UPDATE, IN_PLACE, ALONE -> false;
        };
    int extra = hasExtra ? numbers[1] : 0;
    boolean isIndexed =
        form == Opcode.Form.GATHER || (fourth != Registers.RSP && random.nextBoolean());
    int[] offsets = {0, 4, 127, 128, -128, -129, 1 << 20};
    Memory memory =
        new Memory(
            operand,
            isIndexed ? fourth : Registers.NONE,
            isIndexed ? random.nextInt(4) : 0,
            offsets[random.nextInt(offsets.length)]);
    int immediate =
        form == Opcode.Form.BLEND
            ? fourth << 4
            : opcode == Opcode.CMOV
                ? Condition.GREATER.code
                : opcode.immediateBytes() == 4
                    ? offsets[random.nextInt(offsets.length)]
                    : 2 + random.nextInt(30);

    List<Integer> order =
        switch (form) {
          case BINARY, FUSED -> List.of(reg, extra, -1);
          case BLEND -> List.of(reg, extra, -1, fourth);
          case COUNTED, GATHER -> List.of(reg, -1, extra);
          case SHIFT -> List.of(extra, -1);
          case OUT -> List.of(-1, reg);
          case UNARY, UPDATE, COMPARE ->
              opcode == Opcode.TEST ? List.of(-1, reg) : List.of(reg, -1);
          case IN_PLACE, ALONE -> List.of(-1);
        };
    boolean isVector = opcode.name().startsWith("V");
    String shapes =
        SHAPES.getOrDefault(
            opcode, isVector ? "yyyy" : wide || ON_STACK.contains(opcode) ? "qqq" : "ggg");
    shapes = wide ? shapes : shapes.replace('y', 'x');
    List<String> operands = new ArrayList<>();
    for (int number : order) {
      char shape = shapes.charAt(operands.size());
      operands.add(
          number < 0 && inMemory
              ? text(memory, form == Opcode.Form.GATHER ? shape : 'q')
              : name(shape, number < 0 ? operand : number));
    }
    if (opcode.immediateBytes() > 0 && form != Opcode.Form.BLEND) {
      operands.add(Integer.toString(immediate));
    }
    String mnemonic =
        opcode == Opcode.CMOV ? "cmovg" : opcode.name().split("_", 2)[0].toLowerCase(Locale.ROOT);
    assertEquals(
        List.of(mnemonic + " " + String.join(",", operands)),
        disassemble(
            out -> {
              if (inMemory) {
                out.emit(opcode, wide, reg, extra, memory, immediate);
              } else {
                out.emit(opcode, wide, reg, extra, operand, immediate);
              }
            }));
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

  private static String name(char shape, int number) {
    return switch (shape) {
      case 'g' -> number < 8 ? WORDS.get(number) : "r" + number + "d";
      case 'q' -> number < 8 ? "r" + WORDS.get(number).substring(1) : "r" + number;
      default -> shape + "mm" + number;
    };
  }

  private static String text(Memory memory, char indexShape) {
    String index = memory.index() == Registers.NONE ? "" : "+" + name(indexShape, memory.index());
    String scale = memory.shift() == 0 ? "" : "*" + (1 << memory.shift());
    String offset = memory.offset() == 0 ? "" : String.format(Locale.ROOT, "%+d", memory.offset());
    return "[" + name('q', memory.base()) + index + scale + offset + "]";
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
