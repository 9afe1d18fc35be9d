package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.IrException;

/**
 * Says why a back end cannot run on this machine or in this process. Another may take its place.
 */
public final class BackendUnavailable extends IrException {
  private static final long serialVersionUID = 1L;

  public BackendUnavailable(String reason) {
    super(reason);
  }
}
