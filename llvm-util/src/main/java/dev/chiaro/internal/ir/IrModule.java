package dev.chiaro.internal.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Functions that call each other by name, in one pointer mode. Its roots and externals are those
 * that the functions use. One thread changes a module; any number may read a finished one.
 */
public final class IrModule {
  private final PointerMode pointers;
  private final Map<String, Function> functions = new LinkedHashMap<>();

  public IrModule(PointerMode pointers) {
    this.pointers = pointers;
  }

  public PointerMode pointers() {
    return pointers;
  }

  /** A root in any space but the constant one. */
  public Root root(String name, Space space, Type layout) {
    return new Root(name, pointers.pointerTo(layout, space), layout, List.of());
  }

  /** A constant array. */
  public Root table(String name, List<Constant> elements) {
    Type layout = new Type.Array(elements.getFirst().type(), elements.size());
    return new Root(
        name, pointers.pointerTo(layout, Space.CONSTANT), layout, List.copyOf(elements));
  }

  /** Adds a function, or replaces the one of that name. */
  public void put(Function function) {
    functions.put(function.name(), function);
  }

  public void remove(String name) {
    functions.remove(name);
  }

  /** Keeps what the entry reaches. A module with no entry is a library, and keeps everything. */
  public void removeUnreached() {
    List<Function> entries = functions();
    entries.removeIf(function -> function.kind() != Function.Kind.ENTRY);
    if (!entries.isEmpty()) {
      Set<String> reached = new HashSet<>();
      calleesFirst(entries).forEach(function -> reached.add(function.name()));
      functions.keySet().retainAll(reached);
    }
  }

  public boolean has(String name) {
    return functions.containsKey(name);
  }

  public Function function(String name) {
    Function function = functions.get(name);
    if (function == null) {
      throw new IrException("no function '" + name + "'");
    }
    return function;
  }

  public List<Function> functions() {
    return new ArrayList<>(functions.values());
  }

  public Function entry() {
    for (Function function : functions.values()) {
      if (function.kind() == Function.Kind.ENTRY) {
        return function;
      }
    }
    throw new IrException("the module has no entry function");
  }

  /** Adds the other module's functions, but for those whose names are taken. */
  public void link(IrModule other) {
    if (other.pointers != pointers) {
      throw new IrException(
          "cannot link a module with %s pointers into one with %s pointers"
              .formatted(other.pointers, pointers));
    }
    other.functions.forEach(functions::putIfAbsent);
  }

  public IrModule copy() {
    IrModule copy = new IrModule(pointers);
    copy.link(this);
    return copy;
  }

  /** All functions, each after those that it calls. */
  public List<Function> calleesFirst() {
    return calleesFirst(functions());
  }

  /** These functions and all that they reach, each after those that it calls. */
  public List<Function> calleesFirst(List<Function> starts) {
    List<Function> order = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Function function : starts) {
      visit(function, seen, order);
    }
    return order;
  }

  private void visit(Function function, Set<String> seen, List<Function> order) {
    if (seen.add(function.name())) {
      for (Instruction.Call call : function.all(Instruction.Call.class)) {
        visit(function(call.callee()), seen, order);
      }
      order.add(function);
    }
  }

  /** The roots in use, in order of first use. */
  public List<Root> roots() {
    Set<Root> roots = new LinkedHashSet<>();
    for (Instruction instruction : all(Instruction.class)) {
      for (IrValue operand : instruction.operands()) {
        if (operand instanceof Root root) {
          roots.add(root);
        }
      }
    }
    return List.copyOf(roots);
  }

  /** The externals in use, in order of first use. */
  public List<Extern> externs() {
    Set<Extern> externs = new LinkedHashSet<>();
    for (Instruction.Invoke invoke : all(Instruction.Invoke.class)) {
      externs.add(invoke.extern());
    }
    return List.copyOf(externs);
  }

  /** The instructions of one kind in all functions, at any depth. Primitives are left out. */
  public <T extends Instruction> List<T> all(Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (Function function : functions.values()) {
      found.addAll(function.all(kind));
    }
    return found;
  }
}
