package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.exec.Outline;
import java.util.List;

/** The symbols of a program. Those of the callables are the ones that the reference gives. */
public record ProgramNames(String group, String layer) {
  public static final String KERNEL = "shade";

  private static final String CALLABLE = "__direct_callable__";

  static ProgramNames of(Outline outline) {
    return new ProgramNames(
        outline.name().isEmpty() ? "unnamed_group_1" : identifier(outline.name()),
        identifier(outline.entry()));
  }

  private static String identifier(ByteString name) {
    return name.latin1().replaceAll("[^A-Za-z0-9_]", "_");
  }

  public String init() {
    return CALLABLE + "osl_init_group_" + group;
  }

  public String entry() {
    return CALLABLE + "osl_layer_group_" + group + "_name_" + layer;
  }

  public String fused() {
    return CALLABLE + "fused_" + group + "_name_" + layer;
  }

  /** In the order of the binding table that the ray-generation program expects. */
  public List<String> callables() {
    return List.of(init(), entry(), fused());
  }

  public String rayGeneration() {
    return "__raygen__shade_" + group;
  }

  /** It does nothing, but a binding table must have one. */
  public String miss() {
    return "__miss__nothing_" + group;
  }

  /** The variable that holds the launch's parameters under OptiX. */
  public String parameters() {
    return "launch_" + group;
  }
}
