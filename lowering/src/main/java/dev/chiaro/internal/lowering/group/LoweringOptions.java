package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The settings of a shading system that change the lowered code.
 *
 * @param commonSpace another name for the space "common"
 * @param inputSpaces those whose matrices are inputs, in {@link Roots#space}
 * @param rayTypes the meaning of each bit of {@link Roots#RAY_TYPES}; with none, a service is asked
 */
public record LoweringOptions(
    Set<Flag> flags,
    WorkingSpace colors,
    String commonSpace,
    PointerMode pointers,
    List<String> inputSpaces,
    List<String> rayTypes) {
  public static final LoweringOptions DEFAULT =
      new LoweringOptions(
          Set.of(
              Flag.RANGE_CHECKING,
              Flag.STRICT_MESSAGES,
              Flag.UNKNOWN_SPACE_ERROR,
              Flag.LAZY_LAYERS,
              Flag.LAZY_GLOBALS,
              Flag.LAZY_UNCONNECTED,
              Flag.LAZY_ERROR,
              Flag.LAZY_TRACE,
              Flag.READS_IMAGES),
          new WorkingSpace(ColorSystem.REC709, null),
          "world",
          PointerMode.OPAQUE,
          List.of(),
          List.of());

  /** An option that is on or off. */
  public enum Flag {
    /** An index out of range is reported. It is clamped either way. */
    RANGE_CHECKING,
    /** An op that writes a NaN or an infinity is reported. */
    DEBUG_NAN,
    /** A read of a variable that was never assigned is reported. */
    DEBUG_UNINIT,
    /** A layer runs only when one of its outputs is read. Without this, all layers run. */
    LAZY_LAYERS,
    /** Without this, a layer that writes a global always runs. */
    LAZY_GLOBALS,
    /** Without this, a layer that feeds no other always runs. */
    LAZY_UNCONNECTED,
    /** Without this, a layer that calls {@code error} always runs. */
    LAZY_ERROR,
    /** Without this, a layer that calls {@code trace} always runs. */
    LAZY_TRACE,
    /** An interpolated parameter counts as connected. */
    USERDATA_IS_CONNECTED,
    /** Setting a message that was already asked for is reported, and has no effect. */
    STRICT_MESSAGES,
    /** A space that the renderer does not know is reported. */
    UNKNOWN_SPACE_ERROR,
    /** Look-ups in images go first to the renderer's own texture system. */
    HOST_TEXTURES,
    /** Look-ups that the renderer does not take are filtered here. Without this, they fail. */
    READS_IMAGES,
    /** A space that the renderer does not know for a whole batch is asked for at each point. */
    SPACES_BY_POINT,
    /**
     * The host is a C program, whose services the code calls directly. It is asked for the way to
     * or from common space at each point, has the last word on a look-up that it takes, and chooses
     * each entry layer in turn.
     */
    NATIVE_HOST,
    /** The host is asked only for the way to common space, and the code inverts that. */
    INVERTS_SPACES,
    /** The start and the end of each layer are printed. */
    TRACE_LAYERS
  }

  public LoweringOptions {
    flags = Set.copyOf(flags);
  }

  public LoweringOptions with(Flag flag) {
    Set<Flag> more = new HashSet<>(flags);
    more.add(flag);
    return new LoweringOptions(more, colors, commonSpace, pointers, inputSpaces, rayTypes);
  }

  public ColorSystem colorSystem() {
    return colors.system();
  }

  public LoweringOptions without(Flag flag) {
    Set<Flag> fewer = new HashSet<>(flags);
    fewer.remove(flag);
    return new LoweringOptions(fewer, colors, commonSpace, pointers, inputSpaces, rayTypes);
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }
}
