package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The control-flow half of {@link LlvmUtil}: constructs, jumps and variables.
 *
 * <p>It builds no more structure than is needed. A constant condition builds one branch, a
 * construct whose only exit is its end dissolves into its parent, and a result on which all exits
 * agree is not made. After a jump the builder is unreachable, and drops what it is given, until the
 * region ends. A region that ends while reachable exits to its construct, or repeats its loop.
 */
public abstract sealed class RegionBuilder permits LlvmUtil {
  /** An assignment that must be undone when its region ends. */
  private record Change(Variable variable, IrValue before, int notedIn) {}

  /** An exit, whose values are filled in once its target knows which results it has. */
  private record Arrival(
      Terminator.Exit exit, List<IrValue> given, Map<Variable, IrValue> changed) {}

  /** An open construct. */
  private final class Scope {
    final Label label = new Label(nextId++);
    final int firstInstruction = instructions.size();
    final int firstChange = trail.size();
    final int outerRegion = region;
    final List<Arrival> arrivals = new ArrayList<>(2);
    List<Variable> carried = List.of();
    boolean repeats;

    boolean isVisibleOutside(IrValue value) {
      return !(value instanceof Register register) || register.id() < label.id();
    }
  }

  /** The instructions of all open regions, outermost first. */
  private final List<Instruction> instructions = new ArrayList<>();

  private final List<Change> trail = new ArrayList<>();
  private final Map<Integer, Scope> scopes = new HashMap<>();
  private final Label functionLabel = new Label(0);
  private int nextId = 1;
  private int region;
  private int regionCount;

  /** How the current region ended, or null while it is reachable. */
  private @Nullable Terminator end;

  public final boolean isReachable() {
    return end == null;
  }

  /** An exit to this label returns from the function. */
  public final Label functionLabel() {
    return functionLabel;
  }

  /** Declares a variable. It may be used until the current region ends. */
  public final Variable declare(IrValue initial) {
    return new Variable(initial, region);
  }

  /** Declares a variable that is zero until it is assigned, and may be used anywhere. */
  public final Variable declare(Type.Scalar type) {
    return new Variable(Constant.zero(type), -1);
  }

  public final IrValue get(Variable variable) {
    return variable.value;
  }

  public final void set(Variable variable, IrValue value) {
    if (!isReachable()) {
      return;
    }
    if (variable.notedIn != region) {
      trail.add(new Change(variable, variable.value, variable.notedIn));
      variable.notedIn = region;
    }
    variable.value = value;
    variable.released = false;
  }

  /** Promises that no later code reads the variable before assigning it, which saves merging it. */
  public final void release(Variable variable) {
    variable.released = true;
  }

  public final void opIf(IrValue condition, Runnable then, Runnable otherwise) {
    opIf(condition, List.of(), _ -> then.run(), _ -> otherwise.run());
  }

  public final void opWhen(IrValue condition, Runnable then) {
    opIf(condition, then, () -> {});
  }

  public final void opUnless(IrValue condition, Runnable otherwise) {
    opIf(condition, () -> {}, otherwise);
  }

  /** An {@code if} whose branches give results of these types through {@link #opExit}. */
  public final List<IrValue> opIf(
      IrValue condition, List<Type> types, Consumer<Label> then, Consumer<Label> otherwise) {
    if (condition instanceof Constant constant) {
      return opBlock(types, constant.bits() != 0 ? then : otherwise);
    }
    if (!isReachable()) {
      return placeholders(types);
    }
    Scope scope = open();
    Region first = branch(scope, then);
    Region second = branch(scope, otherwise);
    // If one branch never comes back, the other can follow the `if` instead of nesting in it.
    Region empty = new Region(List.of(), new Terminator.Exit(scope.label, List.of()));
    if (isOnlyExit(scope, first.end())) {
      instructions.add(new Instruction.If(List.of(), scope.label, condition, empty, second));
      instructions.addAll(first.instructions());
      return dissolve(scope);
    }
    if (isOnlyExit(scope, second.end())) {
      instructions.add(new Instruction.If(List.of(), scope.label, condition, first, empty));
      instructions.addAll(second.instructions());
      return dissolve(scope);
    }
    List<Register> results = new ArrayList<>();
    int place = instructions.size();
    List<IrValue> values = join(scope, types, results);
    if (!results.isEmpty() || !isEmpty(scope, first) || !isEmpty(scope, second)) {
      instructions.add(place, new Instruction.If(results, scope.label, condition, first, second));
    }
    return values;
  }

  public final void opBlock(Consumer<Label> body) {
    opBlock(List.of(), body);
  }

  /** A block that gives results of these types through {@link #opExit}. */
  public final List<IrValue> opBlock(List<Type> types, Consumer<Label> body) {
    if (!isReachable()) {
      return placeholders(types);
    }
    Scope scope = open();
    begin();
    body.accept(scope.label);
    opExit(scope.label);
    if (scope.arrivals.isEmpty()) {
      scopes.remove(scope.label.id());
      rewind(scope);
      return placeholders(types);
    }
    if (isOnlyExit(scope, end)) {
      rewind(scope);
      return dissolve(scope);
    }
    Region inside = finish(scope);
    List<Register> results = new ArrayList<>();
    instructions.add(new Instruction.Block(results, scope.label, inside));
    return join(scope, types, results);
  }

  /** A loop. {@code carried} must hold each variable that one turn assigns and the next reads. */
  public final void opLoop(Collection<Variable> carried, Consumer<Label> body) {
    opLoop(carried, List.of(), List.of(), (label, _) -> body.accept(label));
  }

  /** A loop that also has parameters of its own, and results of these types. */
  public final List<IrValue> opLoop(
      Collection<Variable> carried,
      List<IrValue> initial,
      List<Type> types,
      BiConsumer<Label, List<IrValue>> body) {
    if (!isReachable()) {
      return placeholders(types);
    }
    Scope scope = open();
    scope.carried = List.copyOf(carried);
    List<IrValue> operands = withCarried(scope, initial);
    List<Register> parameters = new ArrayList<>(operands.size());
    for (IrValue operand : operands) {
      parameters.add(register(operand.type()));
    }
    begin();
    for (int i = 0; i < scope.carried.size(); i++) {
      set(scope.carried.get(i), parameters.get(initial.size() + i));
    }
    body.accept(scope.label, List.copyOf(parameters.subList(0, initial.size())));
    opRepeat(scope.label);
    Region inside = finish(scope);
    List<Register> results = new ArrayList<>();
    instructions.add(
        scope.repeats || !parameters.isEmpty()
            ? new Instruction.Loop(results, scope.label, parameters, operands, inside)
            : new Instruction.Block(results, scope.label, inside));
    return join(scope, types, results);
  }

  /** Runs the body for the lanes of a mask, if it has any. The body assigns no variables. */
  public final void opWhere(IrValue mask, Consumer<Label> body) {
    if (isReachable()) {
      Scope scope = open();
      Region inside = branch(scope, body);
      scopes.remove(scope.label.id());
      if (!isEmpty(scope, inside)) {
        instructions.add(new Instruction.Where(scope.label, mask, inside));
      }
    }
  }

  public final void opExit(Label target) {
    opExit(target, List.of());
  }

  public final void opExit(Label target, List<IrValue> values) {
    if (!isReachable()) {
      return;
    }
    if (target.id() == functionLabel.id()) {
      end = new Terminator.Exit(target, List.copyOf(values));
      return;
    }
    Scope scope = scope(target);
    Map<Variable, IrValue> changed =
        trail.size() == scope.firstChange ? Map.of() : new LinkedHashMap<>();
    for (int i = scope.firstChange; i < trail.size(); i++) {
      Variable variable = trail.get(i).variable;
      if (!variable.released) {
        changed.put(variable, variable.value);
      }
    }
    Terminator.Exit exit = new Terminator.Exit(target, new ArrayList<>(values.size()));
    scope.arrivals.add(new Arrival(exit, values, changed));
    end = exit;
  }

  public final void opRepeat(Label loop) {
    opRepeat(loop, List.of());
  }

  public final void opRepeat(Label loop, List<IrValue> values) {
    if (isReachable()) {
      Scope scope = scope(loop);
      scope.repeats = true;
      end = new Terminator.Repeat(loop, withCarried(scope, values));
    }
  }

  /** Ends a region that no path gets to the end of. */
  public final void opUnreachable() {
    if (isReachable()) {
      end = new Terminator.Unreachable();
    }
  }

  final Register register(Type type) {
    return new Register(nextId++, type);
  }

  final void append(Instruction instruction) {
    if (isReachable()) {
      instructions.add(instruction);
    }
  }

  final int idCount() {
    return nextId;
  }

  final Region functionBody() {
    opExit(functionLabel);
    return new Region(List.copyOf(instructions), Objects.requireNonNull(end));
  }

  private Scope open() {
    Scope scope = new Scope();
    scopes.put(scope.label.id(), scope);
    return scope;
  }

  private Scope scope(Label label) {
    return Objects.requireNonNull(scopes.get(label.id()), "a jump to a construct that has ended");
  }

  private void begin() {
    region = ++regionCount;
  }

  private Region branch(Scope scope, Consumer<Label> body) {
    begin();
    body.accept(scope.label);
    opExit(scope.label);
    return finish(scope);
  }

  /** Takes the ended region off the stack, and goes back to the state at the construct's start. */
  private Region finish(Scope scope) {
    List<Instruction> own = instructions.subList(scope.firstInstruction, instructions.size());
    Region finished = new Region(List.copyOf(own), Objects.requireNonNull(end));
    own.clear();
    rewind(scope);
    end = null;
    return finished;
  }

  private void rewind(Scope scope) {
    while (trail.size() > scope.firstChange) {
      Change change = trail.removeLast();
      change.variable.value = change.before;
      change.variable.notedIn = change.notedIn;
    }
    region = scope.outerRegion;
  }

  @SuppressWarnings("ReferenceEquality") // Equal exits in different places are different exits.
  private static boolean isOnlyExit(Scope scope, @Nullable Terminator terminator) {
    return scope.arrivals.size() == 1 && scope.arrivals.getFirst().exit == terminator;
  }

  private static boolean isEmpty(Scope scope, Region region) {
    return region.instructions().isEmpty()
        && region.end() instanceof Terminator.Exit exit
        && exit.target().id() == scope.label.id();
  }

  /** Carries on from the construct's only exit. */
  private List<IrValue> dissolve(Scope scope) {
    scopes.remove(scope.label.id());
    end = null;
    Arrival arrival = scope.arrivals.getFirst();
    for (Map.Entry<Variable, IrValue> change : arrival.changed.entrySet()) {
      if (!change.getKey().released) {
        set(change.getKey(), change.getValue());
      }
    }
    return arrival.given;
  }

  /** Carries on after a construct, adding a result for each value on which its exits differ. */
  private List<IrValue> join(Scope scope, List<Type> types, List<Register> results) {
    scopes.remove(scope.label.id());
    if (scope.arrivals.isEmpty()) {
      opUnreachable();
      return placeholders(types);
    }
    Map<List<IrValue>, Register> made = new HashMap<>();
    List<IrValue> values = new ArrayList<>(types.size());
    for (int i = 0; i < types.size(); i++) {
      List<IrValue> incoming = new ArrayList<>(scope.arrivals.size());
      for (Arrival arrival : scope.arrivals) {
        incoming.add(arrival.given.get(i));
      }
      values.add(merge(scope, incoming, results, made));
    }
    Set<Variable> changed = new LinkedHashSet<>();
    for (Arrival arrival : scope.arrivals) {
      changed.addAll(arrival.changed.keySet());
    }
    for (Variable variable : changed) {
      if (!variable.released && scope.isVisibleOutside(variable.value)) {
        List<IrValue> incoming = new ArrayList<>(scope.arrivals.size());
        for (Arrival arrival : scope.arrivals) {
          incoming.add(arrival.changed.getOrDefault(variable, variable.value));
        }
        set(variable, merge(scope, incoming, results, made));
      }
    }
    return values;
  }

  private IrValue merge(
      Scope scope,
      List<IrValue> incoming,
      List<Register> results,
      Map<List<IrValue>, Register> made) {
    IrValue first = incoming.getFirst();
    boolean agree = scope.isVisibleOutside(first);
    for (IrValue value : incoming) {
      agree &= value.equals(first);
    }
    if (agree) {
      return first;
    }
    Register result = made.get(incoming);
    if (result == null) {
      result = register(first.type());
      made.put(incoming, result);
      results.add(result);
      for (int i = 0; i < incoming.size(); i++) {
        scope.arrivals.get(i).exit.values().add(incoming.get(i));
      }
    }
    return result;
  }

  private static List<IrValue> withCarried(Scope scope, List<IrValue> own) {
    List<IrValue> values = new ArrayList<>(own);
    for (Variable variable : scope.carried) {
      values.add(variable.value);
    }
    return values;
  }

  /** Stand-ins for the results of code that never gives any. */
  private List<IrValue> placeholders(List<Type> types) {
    List<IrValue> values = new ArrayList<>(types.size());
    for (Type type : types) {
      values.add(type instanceof Type.Scalar scalar ? Constant.zero(scalar) : register(type));
    }
    return values;
  }
}
