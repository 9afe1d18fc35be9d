package dev.chiaro.internal.runtime.closure;

/**
 * A component that a flattened closure may have. Its weight and its parameters are outputs.
 *
 * @param site the number of the place that makes it, whose parameters several lobes may share
 * @param parent the index of the lobe that has it in an argument, or -1
 * @param parentCell which cell of that lobe's parameters holds it
 */
public record FlatLobe(int index, ClosureLayout layout, int site, int parent, int parentCell) {
  /** The root of a channel of its weight. */
  public String weight(int channel) {
    return "lobe." + index + "." + channel;
  }

  /** The root of a cell of its parameters. */
  public String parameter(int cell) {
    return parameter(site, cell);
  }

  static String parameter(int site, int cell) {
    return "component." + site + "." + cell;
  }
}
