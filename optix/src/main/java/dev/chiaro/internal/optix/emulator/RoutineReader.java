package dev.chiaro.internal.optix.emulator;

import dev.chiaro.internal.optix.emulator.DeviceMemory.StateSpace;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Action;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Slots;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Statement;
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

  RoutineReader(
      Tokens tokens, DeviceMemory memory, Map<String, Long> addresses, PtxRoutine routine) {
    this.tokens = tokens;
    this.memory = memory;
    this.routine = routine;
    scopes = new Scopes(addresses);
    ThreadRunner.SPECIAL_REGISTERS.forEach(name -> scopes.declare(name, 1));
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
        statement.offset = Objects.requireNonNull(labels.get(statement.target), statement.target);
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
      routine.locals.add(memory.allocate(StateSpace.LOCAL, variable.size()));
      scopes.declareAddress(variable.name(), routine.locals.getLast());
      tokens.expect(";");
    } else if (tokens.accept("@")) {
      boolean negated = tokens.accept("!");
      int guard = slot();
      code.add(statement(tokens.take()));
      code.getLast().guard = guard;
      code.getLast().runsIf = negated ? 0 : 1;
    } else {
      labelOrStatement(tokens.take());
    }
  }

  private void labelOrStatement(String word) {
    if (!tokens.accept(":")) {
      code.add(statement(word));
    } else if (tokens.accept(".callprototype")) {
      // The callee's own parameters are checked at each call.
      while (!tokens.accept(";")) {
        tokens.take();
      }
    } else if (labels.put(word, code.size()) != null) {
      throw new PtxFault("the label '" + word + "' stands twice");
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

  private Statement statement(String mnemonic) {
    int dot = mnemonic.indexOf('.');
    Statement statement =
        switch (dot < 0 ? mnemonic : mnemonic.substring(0, dot)) {
          case "ld" -> load(mnemonic);
          case "st" -> store(mnemonic);
          case "atom" -> atomic(mnemonic);
          case "cvta" -> toGeneric(mnemonic);
          case "call" -> call();
          case "bra" -> branch();
          case "ret" -> new Statement(Action.RETURN);
          case "trap" -> new Statement(Action.TRAP);
          default -> compute(mnemonic);
        };
    tokens.expect(";");
    return statement;
  }

  private Statement compute(String mnemonic) {
    Statement statement = new Statement(Action.COMPUTE);
    statement.operation = PtxArithmetic.of(mnemonic);
    statement.result = written();
    statement.a = slot();
    statement.b = tokens.accept(",") ? slot() : 0;
    statement.c = tokens.accept(",") ? slot() : 0;
    return statement;
  }

  private Statement load(String mnemonic) {
    int result = written();
    Statement statement =
        mnemonic.contains(".param")
            ? copy(mnemonic, parameterSlot(mnemonic))
            : access(Action.LOAD, mnemonic);
    statement.result = result;
    return statement;
  }

  private Statement store(String mnemonic) {
    if (mnemonic.contains(".param")) {
      int result = parameterSlot(mnemonic);
      tokens.expect(",");
      Statement statement = copy(mnemonic, slot());
      statement.result = result;
      return statement;
    }
    Statement statement = access(Action.STORE, mnemonic);
    tokens.expect(",");
    statement.b = slot();
    return statement;
  }

  private Statement atomic(String mnemonic) {
    int result = written();
    Statement statement = access(Action.ATOMIC, mnemonic);
    statement.operation =
        PtxArithmetic.of(
            mnemonic.equals("atom.add.u64") ? "add.s64" : mnemonic.substring("atom.".length()));
    statement.result = result;
    tokens.expect(",");
    statement.b = slot();
    return statement;
  }

  private static Statement copy(String mnemonic, int source) {
    Statement statement = new Statement(Action.COMPUTE);
    statement.operation =
        PtxArithmetic.of(PtxVariable.bytesOf(mnemonic) == Long.BYTES ? "mov.b64" : "mov.b32");
    statement.a = source;
    return statement;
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

  private Statement access(Action action, String mnemonic) {
    Statement statement = new Statement(action);
    statement.bytes = PtxVariable.bytesOf(mnemonic);
    statement.space = spaceOf(mnemonic);
    tokens.expect("[");
    statement.a = slot();
    statement.offset = offset();
    return statement;
  }

  private int offset() {
    int offset = tokens.accept("+") ? (int) Tokens.number(tokens.take()) : 0;
    tokens.expect("]");
    return offset;
  }

  private Statement toGeneric(String mnemonic) {
    Statement statement = new Statement(Action.TO_GENERIC);
    statement.space = spaceOf(mnemonic);
    statement.result = written();
    statement.a = slot();
    return statement;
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
      statement.a = slot();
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
