package dev.chiaro.internal.lowering;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.lowering.code.MemoryStorage;
import dev.chiaro.internal.lowering.code.Storage;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parameter that earlier layers feed. The first read lowers them, and a read that needs one runs
 * it. Cells that no connection feeds come from the parameter's own value.
 */
final class ConnectedStorage extends Storage {
  private static final int OFF_DIAGONAL = -1;

  /** The origin of one cell. */
  private record Feed(int layer, Outlet outlet, int cell) {}

  private final LayerLowering owner;
  private final List<Connection> connections;
  private final Storage own;
  private @Nullable Feed @Nullable [] feeds;

  ConnectedStorage(LayerLowering owner, List<Connection> connections, Storage own) {
    super(owner.frame(), own.type());
    this.owner = owner;
    this.connections = connections;
    this.own = own;
  }

  @Override
  public IrValue get(int cell) {
    Feed feed = feeds()[cell];
    if (feed == null) {
      return own.get(cell);
    }
    if (feed.cell() == OFF_DIAGONAL) {
      return ScalarOps.ZERO;
    }
    Outlet outlet = feed.outlet();
    Outlet.Source source = outlet.source(feed.cell());
    if (source instanceof Outlet.Stored || owner.hasEffects(feed.layer())) {
      owner.run(feed.layer());
    }
    IrValue value =
        switch (source) {
          case Outlet.Fixed fixed -> fixed.value();
          case Outlet.Copy copy -> owner.input(copy.cell());
          case Outlet.Stored _ -> stored(outlet).get(feed.cell());
        };
    if (!type().base().isFloatBased()) {
      return value.type() == Type.Scalar.FLOAT ? owner.toInt(value) : value;
    }
    IrValue number = ScalarOps.toFloat(frame.builder(), value);
    return type().base() == BaseType.MATRIX ? ScalarOps.detach(frame.builder(), number) : number;
  }

  @Override
  public List<IrValue> getAt(IrValue index, int width) {
    Feed first = feeds()[0];
    if (first != null
        && connections.size() == 1
        && type().isArray()
        && connections.getFirst().target().isWhole()
        && first.outlet().known().isEmpty()
        && first.outlet().type().equals(type())) {
      owner.run(first.layer());
      return stored(first.outlet()).getAt(index, width);
    }
    return super.getAt(index, width);
  }

  /** A parameter that the main code writes is copied first, so this serves only init ops. */
  @Override
  public void set(int cell, IrValue value) {
    own.set(cell, value);
  }

  @Override
  public boolean isConstant() {
    for (Feed feed : feeds()) {
      boolean known =
          feed == null
              ? own.isConstant()
              : feed.cell() == OFF_DIAGONAL
                  || feed.outlet().source(feed.cell()) instanceof Outlet.Fixed;
      if (!known) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean awaitsLayer() {
    for (Connection connection : connections) {
      if (!owner.hasRun(connection.sourceLayer())) {
        return true;
      }
    }
    return false;
  }

  private Storage stored(Outlet outlet) {
    return new MemoryStorage(frame, outlet.type(), outlet.root());
  }

  private @Nullable Feed[] feeds() {
    if (feeds == null) {
      @Nullable Feed[] cells = new Feed[type().componentCount()];
      for (Connection connection : connections) {
        wire(connection, cells);
      }
      feeds = cells;
    }
    return feeds;
  }

  private void wire(Connection connection, @Nullable Feed[] cells) {
    Outlet outlet = owner.outlet(connection);
    Part from = Part.of(outlet.type(), connection.source());
    Part to = Part.of(type(), connection.target());
    for (int element = 0; element < Math.min(from.elements(), to.elements()); element++) {
      for (int i = 0; i < to.width(); i++) {
        boolean offDiagonal = from.width() == 1 && to.width() == 16 && i % 5 != 0;
        int cell = offDiagonal ? OFF_DIAGONAL : from.cell(element, Math.min(i, from.width() - 1));
        cells[to.cell(element, i)] = new Feed(connection.sourceLayer(), outlet, cell);
      }
    }
  }

  /** The cells that one end of a connection names: {@code width} of them in each element. */
  private record Part(int first, int elements, int width, int stride) {
    static Part of(OslType type, Connection.Port port) {
      int stride = type.base().components();
      return new Part(
          Math.max(0, port.element()) * stride + Math.max(0, port.component()),
          port.element() == Connection.Port.ALL ? Math.max(1, type.arrayLength()) : 1,
          port.component() == Connection.Port.ALL ? stride : 1,
          stride);
    }

    int cell(int element, int component) {
      return first + element * stride + component;
    }
  }
}
