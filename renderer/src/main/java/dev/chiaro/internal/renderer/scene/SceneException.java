package dev.chiaro.internal.renderer.scene;

/** A scene, a mesh or a setting is wrong. The message is ready to show to a user. */
public final class SceneException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** For a mistake that lies in no file. */
  public SceneException(String cause) {
    super("error: " + cause);
  }

  SceneException(FilePlace place, String cause) {
    super(place.says("error", cause));
  }
}
