package dev.chiaro.internal.renderer.shading;

import dev.chiaro.DataType;
import dev.chiaro.Global;
import dev.chiaro.Needs;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.Layout.Site;
import dev.chiaro.internal.runtime.kernel.BlockPlan.Message;
import dev.chiaro.internal.runtime.kernel.BlockPlan.Words;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** What a shader can learn of its site, and the columns that hold it. */
public final class SiteValues {
  public static final Map<Global, Words> GLOBALS =
      Map.ofEntries(
          Map.entry(Global.P, new Words(Site.P, Site.P_DX, Site.P_DY)),
          Map.entry(Global.I, new Words(Site.I, Site.I_DX, Site.I_DY)),
          Map.entry(Global.N, new Words(Site.N)),
          Map.entry(Global.NG, new Words(Site.NG)),
          Map.entry(Global.U, chart(0)),
          Map.entry(Global.V, chart(1)),
          Map.entry(Global.DPDU, new Words(Site.DPDU)),
          Map.entry(Global.DPDV, new Words(Site.DPDV)),
          Map.entry(Global.SURFACE_AREA, new Words(Site.AREA)),
          Map.entry(Global.BACKFACING, new Words(Site.BACKFACING)),
          Map.entry(Global.FLIP_HANDEDNESS, new Words(Site.FLIPPED)));

  /** Floats, which are also attributes. */
  public static final Map<String, Words> USER_DATA = Map.of("s", chart(0), "t", chart(1));

  /** The messages of a ray that has hit, among the words of the probe. */
  public static final Map<String, Message> MESSAGES =
      Map.of(
          "hitdist", new Message(DataType.FLOAT, Layout.Probe.DISTANCE),
          "P", new Message(DataType.POINT, Layout.Probe.P),
          "N", new Message(DataType.NORMAL, Layout.Probe.N),
          "Ng", new Message(DataType.NORMAL, Layout.Probe.NG));

  private static final Set<Global> CHARTED = Set.of(Global.U, Global.V, Global.DPDU, Global.DPDV);

  private SiteValues() {}

  private static Words chart(int axis) {
    return new Words(Site.UV, Site.UV_DX, Site.UV_DY).plus(axis);
  }

  /** Which of the costlier globals a group needs, as {@link Layout.Wanted} bits. */
  public static int wantedBy(Needs needs) {
    boolean asks =
        !needs.lookups(Needs.Kind.USER_DATA).isEmpty()
            || !needs.lookups(Needs.Kind.ATTRIBUTE).isEmpty();
    Set<Global> read = needs.globals();
    boolean chart = asks || !Collections.disjoint(read, CHARTED);
    boolean derivatives =
        asks || !needs.derivatives().isEmpty() || read.contains(Global.FLIP_HANDEDNESS);
    return (chart ? Layout.Wanted.CHART : 0) | (derivatives ? Layout.Wanted.DERIVATIVES : 0);
  }
}
