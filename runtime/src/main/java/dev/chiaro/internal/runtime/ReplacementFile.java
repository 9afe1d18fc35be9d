package dev.chiaro.internal.runtime;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;

/**
 * A temporary file that takes the place of its target once it is whole. Otherwise it is deleted: on
 * closing, or by a shutdown hook if a signal ends the process first.
 */
final class ReplacementFile implements AutoCloseable {
  private static final int PERMISSIONS = 0777;
  private static final int GROUP_PERMISSIONS = 0070;
  private static final int STICKY = 01000;
  private static final int ROOT = 0;

  private final Path target;
  private final Path draft;
  private final Thread hook = new Thread(this::abandon, "chiaro-cleanup");
  private boolean isAbandoned;

  /** The owner, group and mode of the file that is replaced; empty if there is none. */
  private Map<String, Object> old = Map.of();

  /** {@code target} is a real path. */
  ReplacementFile(Path target) {
    this.target = target;
    draft = target.resolveSibling(".chiaro-" + Long.toHexString(System.nanoTime()) + ".tmp");
  }

  /** Makes the empty file to write, or fails now if it could not take the target's place later. */
  synchronized Path create() throws IOException {
    if (Files.isDirectory(target)) {
      throw new IOException("it is a folder");
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    try {
      old =
          OutputFile.hasUnixAttributes(target)
              ? Files.readAttributes(target, "unix:uid,gid,mode")
              : old;
    } catch (NoSuchFileException _) {
      // It is a new file, and gets the usual mode.
    }
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException _) {
      // A host is saving from a shutdown hook of its own, which the JVM waits for.
    }
    if (old.isEmpty()) {
      return Files.createFile(draft);
    }
    // No one else may read it while it is written, since the target may be private.
    Files.createFile(
        draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    requireRightToRename();
    return draft;
  }

  /** In a sticky folder such as {@code /tmp}, the right to write a file is not enough. */
  private void requireRightToRename() throws IOException {
    Path folder = Objects.requireNonNull(target.getParent());
    int user = (int) Files.getAttribute(draft, "unix:uid");
    if (user != ROOT
        && user != old("uid")
        && user != (int) Files.getAttribute(folder, "unix:uid")
        && ((int) Files.getAttribute(folder, "unix:mode") & STICKY) != 0) {
      throw new AccessDeniedException(target.toString());
    }
  }

  synchronized void commit() throws IOException {
    if (isAbandoned) {
      throw new IOException("the process is being stopped");
    }
    if (!old.isEmpty()) {
      int mode = old("mode") & PERMISSIONS;
      if (!set("gid", old("gid"))) {
        // The members of another group get only what they had before, as others.
        mode = (mode & ~GROUP_PERMISSIONS) | ((mode << 3) & GROUP_PERMISSIONS);
      }
      set("mode", mode);
      set("uid", old("uid"));
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private int old(String attribute) {
    return (int) Objects.requireNonNull(old.get(attribute));
  }

  /**
   * Returns false if it is refused: only root may give a file away, and some disks have no modes.
   */
  private boolean set(String attribute, int value) throws IOException {
    try {
      Files.setAttribute(draft, "unix:" + attribute, value);
      return true;
    } catch (FileSystemException _) {
      return false;
    }
  }

  private synchronized void abandon() {
    isAbandoned = true;
    var _ = draft.toFile().delete();
  }

  @Override
  public void close() {
    abandon();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The hook has been started already.
    }
  }
}
