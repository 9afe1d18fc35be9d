package dev.chiaro.internal.renderer.closure;

import dev.chiaro.ShaderGroup;
import java.util.List;

/**
 * What the closures of some groups ask of the kernels.
 *
 * @param kinds the bits of those that may occur
 * @param columns of a site, in all
 */
public record ClosureRoom(int kinds, int steps, int columns) {
  public static ClosureRoom of(List<ShaderGroup> groups) {
    ClosureRoom room = LobeProgram.EMERGING.room();
    for (ShaderGroup group : groups) {
      ClosureRoom own =
          group
              .lobes()
              .map(lobes -> new FlatClosures(lobes).program.room())
              .orElse(TreeClosures.ROOM);
      room =
          new ClosureRoom(
              room.kinds | own.kinds,
              Math.max(room.steps, own.steps),
              Math.max(room.columns, own.columns));
    }
    return room;
  }
}
