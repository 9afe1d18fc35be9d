package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.lowering.service.ServiceOp;

/** What takes the place of a service on a GPU. */
enum Treatment {
  /** The host makes the call ahead of the launch, perhaps in vain: see {@link Questions}. */
  ASKED_AHEAD,
  /** The device leaves a record, from which the host makes the call: see {@link Records}. */
  RECORDED,
  /** The device does the work itself: see {@link AtlasReads} and {@code MessageMemory}. */
  ON_DEVICE,
  REFUSED;

  static Treatment of(Extern extern) {
    return switch (ServiceOp.of(extern)) {
      case FORMAT, CONCAT, SUBSTR, SPLIT, REGEX -> ASKED_AHEAD;
      case STRLEN, GETCHAR, STARTSWITH, ENDSWITH, STOI, STOF -> ASKED_AHEAD;
      case MATRIX, MATRIX_AT, UNITS, RAYTYPE, ATTRIBUTE, USERDATA -> ASKED_AHEAD;
      case DICT_FIND, DICT_NEXT, DICT_VALUE -> ASKED_AHEAD;
      case TEXTURE, TEXTURE_INFO, IMAGE_OPEN, IMAGE_INFO -> ASKED_AHEAD;
      case PRINT, WARNING, ERROR, APPEND -> RECORDED;
      case CLOSURE, CLOSURE_ADD, CLOSURE_MUL, CLOSURE_TEXT -> RECORDED;
      case HASH, SET_MESSAGE, GET_MESSAGE, IMAGE_TEXELS, IMAGE_FAULT -> ON_DEVICE;
      case TRACE, TRACE_MESSAGE, MISSING_IMAGE -> REFUSED;
      case CLOUD_SEARCH, CLOUD_GET, CLOUD_WRITE -> REFUSED;
    };
  }
}
