package dev.chiaro.internal.optix.ptx;

/**
 * The state space of each area, as the suffix of a mnemonic. An empty one is the generic space,
 * which only the pointers that a renderer may put anywhere need.
 *
 * @param isForRenderer whether a renderer's own pipeline may call the code
 * @param hasGroupBuffer whether the group data is too large for the stack
 */
record StateSpaces(boolean isForRenderer, boolean hasGroupBuffer) {
  static final String GLOBAL = ".global";

  /** For memory that nothing writes during a launch. */
  static final String READ_ONLY = ".global.nc";

  static final String LOCAL = ".local";

  String of(MemoryArea area) {
    return switch (area) {
      case GLOBALS, CONTEXT -> isForRenderer ? "" : LOCAL;
      case USERDATA, OUTPUTS -> buffers();
      case GROUPDATA -> hasGroupBuffer ? buffers() : LOCAL;
      case INTERACTIVE, ANSWERS, WRITTEN, JOURNAL, LAUNCH, SHARED, OWN -> GLOBAL;
    };
  }

  String ofLoad(MemoryArea area) {
    return switch (area) {
      case USERDATA, INTERACTIVE, ANSWERS, LAUNCH, SHARED -> of(area).isEmpty() ? "" : READ_ONLY;
      default -> of(area);
    };
  }

  /** That of memory with a part for each point, as the pools are. */
  String buffers() {
    return isForRenderer ? "" : GLOBAL;
  }
}
