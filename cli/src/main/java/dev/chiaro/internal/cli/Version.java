package dev.chiaro.internal.cli;

/** What {@code --version} prints. */
public final class Version {
  /** The same as in the poms. */
  public static final String NUMBER = "0.1.0";

  public static final String LINE = "Chiaro " + NUMBER + " (Open Shading Language 1.15)";

  private Version() {}
}
