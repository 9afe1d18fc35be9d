package dev.chiaro.internal.renderer.closure;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.scene.SceneException;
import java.util.List;

/**
 * What the closures of some groups ask of the kernels.
 *
 * @param kinds the bits of those that may occur
 * @param columns of a site, in all
 */
public record ClosureRoom(int kinds, int steps, int columns) {
  /** The failure of a material whose tree is too large. */
  public static SceneException overflow() {
    return new SceneException(
        "a material passes the limit of " + Layout.Node.MOST_CLOSURES + " closures made in loops");
  }

  public static ClosureRoom of(List<ShaderGroup> groups) {
    ClosureRoom room = LobeProgram.EMERGING.room();
    for (ShaderGroup group : groups) {
      ClosureRoom own =
          group.lobes().map(lobes -> LobeProgram.of(lobes).room()).orElse(TreeClosures.ROOM);
      room =
          new ClosureRoom(
              room.kinds | own.kinds,
              Math.max(room.steps, own.steps),
              Math.max(room.columns, own.columns));
    }
    return room;
  }
}
