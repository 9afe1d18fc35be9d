package dev.chiaro.internal.lowering;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.CodeRange;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.FixedStorage;
import dev.chiaro.internal.lowering.code.MemoryStorage;
import dev.chiaro.internal.lowering.code.Storage;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.InstanceValue;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.service.Lookup;
import dev.chiaro.internal.lowering.service.LookupOps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One parameter of a layer. It takes, in order: a connection, user data, the value that the host
 * holds for an interactive parameter, the instance value, the default.
 */
final class ParameterStorage {
  private final CodeFrame frame;
  private final int symbol;
  private final Symbol declared;
  private final OslType type;
  private final boolean isInterpolated;
  private final boolean hasInitOps;

  /** The value that the parameter has without its connections. */
  private final Storage own;

  /** The value once the connections are laid over that. */
  private final Storage fed;

  private final boolean isCopied;

  /**
   * Binds the parameter's storage. One that is not needed gets no work that depends on the point.
   */
  ParameterStorage(LayerLowering owner, int symbol, boolean needed) {
    this.frame = owner.frame();
    this.symbol = symbol;
    Layer layer = frame.group().layer(frame.layerIndex());
    declared = layer.master().symbol(symbol);
    type = layer.paramType(symbol);

    List<Connection> connections = new ArrayList<>();
    boolean replaced = false;
    for (Connection connection : layer.connections()) {
      if (connection.target().symbol() == symbol) {
        connections.add(connection);
        replaced |= connection.target().isWhole();
      }
    }
    InstanceValue given = layer.values().get(symbol);
    Values values = given != null && given.values().size() > 0 ? given.values() : declared.values();
    boolean isGiven = given != null && given.values().size() > 0;
    boolean hasData = type.componentCount() > 0 && type.base() != BaseType.CLOSURE;
    boolean fromHost = hasData && needed && !replaced;
    boolean isInteractive = fromHost && layer.isInteractive(symbol);
    isInterpolated = fromHost && layer.isInterpolated(symbol);
    hasInitOps =
        declared.hasInitOps()
            && (needed || declared.name().contains("."))
            && !replaced
            && !isGiven
            && !isInteractive;

    Storage start =
        isInteractive
            ? new MemoryStorage(
                frame,
                type,
                owner.root(Roots.interactive(frame.layerIndex(), symbol), Space.UNIFORM, type))
            : new FixedStorage(frame, type, CodeFrame.cells(values, type));
    boolean isWritten = frame.uses().isWrittenInMain(symbol);
    // The init ops of one field of a struct may write its other fields.
    boolean hasOtherWriters = frame.uses().writes(symbol) > 0 && !declared.hasInitOps();
    if (isWritten || isInterpolated || hasInitOps || hasOtherWriters) {
      own = frame.allocate(symbol, type);
      frame.copy(start, own);
    } else {
      own = start;
    }
    fed = connections.isEmpty() || !needed ? own : new ConnectedStorage(owner, connections, own);
    isCopied = isWritten && needed && !connections.isEmpty();
    frame.bind(symbol, own);
  }

  /** Builds what must run for each point. Earlier parameters have been initialized. */
  void initialize(Consumer<CodeRange> code) {
    if (!frame.builder().isReachable()) {
      return;
    }
    if (isInterpolated) {
      Lookup data = LookupOps.userData(frame.builder(), declared.name(), type);
      frame.builder().opIf(data.found(), () -> own.setAll(data.values()), () -> runInitOps(code));
    } else {
      runInitOps(code);
    }
    if (isCopied) {
      frame.copy(fed, own);
    } else {
      frame.bind(symbol, fed);
    }
  }

  private void runInitOps(Consumer<CodeRange> code) {
    if (hasInitOps) {
      code.accept(declared.init());
    }
  }
}
