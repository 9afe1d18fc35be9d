package dev.chiaro.internal.optix.emulator;

import dev.chiaro.internal.optix.emulator.DeviceMemory.StateSpace;
import dev.chiaro.internal.optix.emulator.PtxArithmetic.Operation;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Action;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Slots;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Statement;
import dev.chiaro.internal.optix.emulator.Stretch.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes one function or kernel. */
final class RoutineReader {
  private final Tokens tokens;
  private final DeviceMemory memory;
  private final Scopes scopes;
  private final PtxRoutine routine;
  private final List<Statement> code = new ArrayList<>();
  private final Map<String, Integer> labels = new HashMap<>();

  /** The stretch that the next instruction may join. */
  private @Nullable Stretch open;

  /** A slot that takes what a store gives. */
  private final int nowhere;

  RoutineReader(
      Tokens tokens, DeviceMemory memory, Map<String, Long> addresses, PtxRoutine routine) {
    this.tokens = tokens;
    this.memory = memory;
    this.routine = routine;
    scopes = new Scopes(addresses);
    ThreadRunner.SPECIAL_REGISTERS.forEach(name -> scopes.declare(name, 1));
    nowhere = scopes.declare("", 1).first();
  }

  /** Reads from after {@code .func} or {@code .entry}, and gives the name. */
  String read() {
    if (tokens.accept("(")) {
      routine.results.addAll(tokens.list(")", this::parameter));
    }
    String name = tokens.take();
    tokens.expect("(");
    routine.parameters.addAll(tokens.list(")", this::parameter));
    if (tokens.accept(".maxntid")) {
      tokens.list("{", tokens::take);
    } else {
      tokens.expect("{");
    }
    while (!tokens.accept("}") || scopes.leave()) {
      if (!tokens.peek().equals("}")) {
        item();
      }
    }
    // Running off the end is a fault.
    code.add(new Statement(Action.TRAP));
    for (Statement statement : code) {
      if (statement.action == Action.BRANCH) {
        statement.where = Objects.requireNonNull(labels.get(statement.target), statement.target);
      }
    }
    routine.code = code.toArray(Statement[]::new);
    routine.frame = scopes.frame();
    return name;
  }

  private Slots parameter() {
    tokens.expect(".param");
    PtxVariable variable = PtxVariable.read(tokens);
    return scopes.declare(variable.name(), variable.size() / Integer.BYTES);
  }

  private void item() {
    if (tokens.accept("{")) {
      scopes.enter();
    } else if (tokens.peek().equals(".param")) {
      parameter();
      tokens.expect(";");
    } else if (tokens.accept(".reg")) {
      registers();
    } else if (tokens.accept(".local")) {
      PtxVariable variable = PtxVariable.read(tokens);
      routine.localBytes += variable.size();
      routine.locals.add(memory.allocate(StateSpace.LOCAL, variable.size()));
      scopes.declareAddress(variable.name(), routine.locals.getLast());
      tokens.expect(";");
    } else if (tokens.accept("@")) {
      boolean negated = tokens.accept("!");
      int guard = slot();
      open = null;
      statement(tokens.take());
      open = null;
      code.getLast().guard = guard;
      code.getLast().runsIf = negated ? 0 : 1;
    } else {
      labelOrStatement(tokens.take());
    }
  }

  private void labelOrStatement(String word) {
    if (!tokens.accept(":")) {
      statement(word);
    } else if (tokens.accept(".callprototype")) {
      // The callee's own parameters are checked at each call.
      while (!tokens.accept(";")) {
        tokens.take();
      }
    } else if (labels.put(word, code.size()) != null) {
      throw new PtxFault("the label '" + word + "' stands twice");
    } else {
      open = null;
    }
  }

  private void registers() {
    String name = PtxVariable.read(tokens).name();
    if (tokens.accept("<")) {
      for (long i = Tokens.number(tokens.take()) - 1; i >= 0; i--) {
        scopes.declare(name + i, 1);
      }
      tokens.expect(">");
    } else {
      scopes.declare(name, 1);
    }
    tokens.expect(";");
  }

  private void statement(String mnemonic) {
    int dot = mnemonic.indexOf('.');
    switch (dot < 0 ? mnemonic : mnemonic.substring(0, dot)) {
      case "ld" -> load(mnemonic);
      case "st" -> store(mnemonic);
      case "atom" -> atomic(mnemonic);
      case "cvta" -> convertAddress(mnemonic);
      case "call" -> jump(call());
      case "bra" -> jump(branch());
      case "ret" -> jump(new Statement(Action.RETURN));
      case "trap" -> jump(new Statement(Action.TRAP));
      default -> {
        Operation operation = PtxArithmetic.of(mnemonic);
        int result = written();
        int a = slot();
        int b = tokens.accept(",") ? slot() : 0;
        add(new Step(operation, result, a, b, tokens.accept(",") ? slot() : 0));
      }
    }
    tokens.expect(";");
  }

  private void jump(Statement statement) {
    code.add(statement);
    open = null;
  }

  private void add(Step step) {
    if (open == null || open.isFull()) {
      code.add(new Statement(Action.COMPUTE));
      open = code.getLast().stretch;
    }
    open.add(step);
  }

  /** Memory, as an instruction reaches it from the address in a slot. */
  private record Access(
      DeviceMemory memory, @Nullable StateSpace space, int bytes, int base, int offset) {
    long at(long address) {
      return space == null ? address + offset : memory.toGeneric(address + offset, space);
    }
  }

  private Access access(String mnemonic) {
    tokens.expect("[");
    return new Access(memory, spaceOf(mnemonic), PtxVariable.bytesOf(mnemonic), slot(), offset());
  }

  private void load(String mnemonic) {
    List<Integer> results =
        tokens.accept("{")
            ? tokens.list("}", () -> scopes.named(tokens.take()).first())
            : List.of(scopes.named(tokens.take()).first());
    tokens.expect(",");
    if (mnemonic.contains(".param")) {
      copy(mnemonic, results.getFirst(), parameterSlot(mnemonic));
      return;
    }
    Access access = access(mnemonic);
    int whole = access.bytes * results.size();
    for (int i = 0; i < results.size(); i++) {
      int part = i * access.bytes;
      Operation read =
          (address, _, _) -> {
            if ((access.at(address) & whole - 1) != 0) {
              throw new PtxFault("a load is misaligned");
            }
            return access.memory.read(access.at(address) + part, access.bytes);
          };
      add(new Step(read, results.get(i), access.base, 0, 0));
    }
  }

  private void store(String mnemonic) {
    if (mnemonic.contains(".param")) {
      int result = parameterSlot(mnemonic);
      tokens.expect(",");
      copy(mnemonic, result, slot());
      return;
    }
    Access access = access(mnemonic);
    tokens.expect(",");
    Operation write =
        (address, value, _) -> {
          access.memory.write(access.at(address), access.bytes, value);
          return 0;
        };
    add(new Step(write, nowhere, access.base, slot(), 0));
  }

  private void atomic(String mnemonic) {
    String operator =
        mnemonic.substring(mnemonic.lastIndexOf('.', mnemonic.lastIndexOf('.') - 1) + 1);
    Operation operation = PtxArithmetic.of(operator.replace("add.u64", "add.s64"));
    int result = written();
    Access access = access(mnemonic);
    tokens.expect(",");
    Operation change =
        (address, value, _) -> {
          long at = access.memory.toGeneric(access.at(address), StateSpace.GLOBAL);
          long old = access.memory.read(at, access.bytes);
          access.memory.write(at, access.bytes, operation.apply(old, value, 0));
          return old;
        };
    add(new Step(change, result, access.base, slot(), 0));
  }

  /** A global address that is never used may be any, so only its use is checked. */
  private void convertAddress(String mnemonic) {
    StateSpace space = Objects.requireNonNull(spaceOf(mnemonic), mnemonic);
    Operation convert =
        mnemonic.equals("cvta.to.global.u64")
            ? (address, _, _) -> address
            : (address, _, _) -> memory.toGeneric(address, space);
    add(new Step(convert, written(), slot(), 0, 0));
  }

  private void copy(String mnemonic, int result, int source) {
    add(
        new Step(
            PtxArithmetic.of(PtxVariable.bytesOf(mnemonic) == Long.BYTES ? "mov.b64" : "mov.b32"),
            result,
            source,
            0,
            0));
  }

  private int parameterSlot(String mnemonic) {
    tokens.expect("[");
    Slots slots = scopes.named(tokens.take());
    int offset = offset();
    int bytes = PtxVariable.bytesOf(mnemonic);
    if (offset % bytes != 0 || offset + bytes > slots.count() * Integer.BYTES) {
      throw new PtxFault("'" + mnemonic + "' is misaligned, or outside its parameter");
    }
    return slots.first() + offset / Integer.BYTES;
  }

  private int offset() {
    int offset = tokens.accept("+") ? (int) Tokens.number(tokens.take()) : 0;
    tokens.expect("]");
    return offset;
  }

  private static @Nullable StateSpace spaceOf(String mnemonic) {
    return mnemonic.contains(".global")
        ? StateSpace.GLOBAL
        : mnemonic.contains(".local")
            ? StateSpace.LOCAL
            : mnemonic.contains(".const") ? StateSpace.CONSTANT : null;
  }

  private Statement branch() {
    Statement statement = new Statement(Action.BRANCH);
    statement.target = tokens.take();
    return statement;
  }

  private Statement call() {
    Statement statement = new Statement(Action.CALL);
    if (tokens.accept("(")) {
      statement.results = tokens.list(")", () -> scopes.named(tokens.take()));
      tokens.expect(",");
    }
    if (scopes.find(tokens.peek()) == null) {
      statement.target = tokens.take();
    } else {
      statement.where = slot();
    }
    tokens.expect(",");
    tokens.expect("(");
    statement.arguments = tokens.list(")", () -> scopes.named(tokens.take()));
    if (statement.target.isEmpty()) {
      tokens.expect(",");
      tokens.take();
    }
    return statement;
  }

  private int written() {
    int slot = scopes.named(tokens.take()).first();
    tokens.expect(",");
    return slot;
  }

  private int slot() {
    return scopes.operand(tokens.take());
  }
}
