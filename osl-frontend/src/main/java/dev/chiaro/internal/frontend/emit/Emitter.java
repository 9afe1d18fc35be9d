package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.check.Constants;
import dev.chiaro.internal.frontend.check.FunctionEntity;
import dev.chiaro.internal.frontend.check.ShaderEntity;
import dev.chiaro.internal.frontend.check.Struct;
import dev.chiaro.internal.frontend.check.TypedExpression;
import dev.chiaro.internal.frontend.check.VariableEntity;
import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Emits one master, from code that has no errors: its parameters, their defaults and its body. */
public final class Emitter {
  private final MasterBuilder code;
  private final SymbolStorage storage;
  private final StatementEmitter statements;

  public Emitter(Map<String, Struct> structs, DiagnosticLog log) {
    code = new MasterBuilder(structs, log);
    storage = new SymbolStorage(code);
    statements = new StatementEmitter(code, storage);
  }

  public Master shader(ShaderEntity shader) {
    for (ShaderEntity.Parameter parameter : shader.parameters()) {
      Slot slot = storage.slotOf(parameter.variable());
      declare(slot, parameter.initial().type(), parameter.metadata());
    }
    for (ShaderEntity.Parameter parameter : shader.parameters()) {
      Span span = Objects.requireNonNull(parameter.variable().span());
      setDefault(storage.slotOf(parameter.variable()), parameter.initial(), true, span);
    }
    int main = code.position();
    statements.emit(shader.body());
    return code.build(shader.kind(), shader.name(), shader.metadata(), main);
  }

  /** Emits a function as a master whose parameters are its own, then its result {@code $return}. */
  public Master function(FunctionEntity function) {
    FunctionEntity.Body body = Objects.requireNonNull(function.body());
    List<Slot> args = new ArrayList<>();
    for (VariableEntity formal : body.formals()) {
      boolean output = function.parameters().get(args.size()).output();
      SymbolKind kind = output ? SymbolKind.OUTPUT_PARAM : SymbolKind.PARAM;
      args.add(code.slot(kind, formal.type(), formal.name()));
      declare(args.getLast(), formal.type(), List.of());
    }
    Slot result = Slot.VOID;
    if (!function.returnType().isVoid()) {
      result = code.slot(SymbolKind.OUTPUT_PARAM, function.returnType(), "$return");
      declare(result, result.type, List.of());
    }
    statements.inline(function.name(), body, args, result, Objects.requireNonNull(function.span()));
    return code.build("shader", function.name(), function.metadata(), 0);
  }

  /** Enters a parameter with a zero default. Its fields repeat its metadata. */
  private void declare(Slot slot, OslType defaultType, List<Metadata> metadata) {
    code.use(slot);
    slot.metadata = metadata;
    code.setValues(slot, Constants.zero(slot.type.isUnsizedArray() ? defaultType : slot.type));
    for (Slot field : slot.fields) {
      declare(field, field.type, metadata);
    }
  }

  private void setDefault(Slot slot, TypedExpression value, boolean mayBeConstant, Span span) {
    if (slot.type.isStruct() && value instanceof TypedExpression.Aggregate struct) {
      for (int i = 0; i < struct.items().size(); i++) {
        // As in the reference, no literal default is recorded for an array field or inside a
        // constructor.
        Slot field = slot.fields.get(i);
        boolean plain = mayBeConstant && struct.braced() && !field.type.isArray();
        setDefault(field, struct.items().get(i), plain, span);
      }
      return;
    }
    Values constant = mayBeConstant ? Constants.of(value, slot.type) : null;
    if (constant != null) {
      slot.values = constant;
    } else if (slot.hasFields()) {
      copyFields(slot, value, new ArrayList<>(), span);
    } else {
      code.beginInit(slot);
      statements.expressions().initialize(new Place(slot), value, span);
      code.endInit(slot);
    }
  }

  /** Each field can be overridden alone, so each evaluates the whole struct and takes its part. */
  private void copyFields(Slot slot, TypedExpression struct, List<Integer> path, Span span) {
    if (slot.hasFields()) {
      for (int i = 0; i < slot.fields.size(); i++) {
        path.add(i);
        copyFields(slot.fields.get(i), struct, path, span);
        path.removeLast();
      }
      return;
    }
    code.beginInit(slot);
    Slot part = statements.expressions().emit(struct);
    for (int field : path) {
      part = part.fields.get(field);
    }
    storage.store(new Place(slot), part, span);
    code.endInit(slot);
  }
}
