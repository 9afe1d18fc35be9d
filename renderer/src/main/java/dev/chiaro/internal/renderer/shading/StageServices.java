package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Datum;
import dev.chiaro.RendererServices;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.scene.GivenValues;

/** Answers the questions that are the same at all sites. */
public sealed class StageServices implements RendererServices permits SiteServices {

  private final GivenValues given;
  private final CameraSpaces camera;

  public StageServices(Stage stage) {
    given = stage.settings().given();
    camera =
        new CameraSpaces(
            stage.scene().camera(), stage.settings().width(), stage.settings().height());
  }

  @Override
  public boolean toCommon(String space, float[] matrix) {
    return CameraSpaces.copy(camera.toCommon.get(space), matrix);
  }

  @Override
  public boolean fromCommon(String space, float[] matrix) {
    return CameraSpaces.copy(camera.fromCommon.get(space), matrix);
  }

  @Override
  public void attribute(int point, String object, String name, int index, Datum result) {
    if (given.attribute(object, name, index, result)) {
      return;
    }
    Value known = camera.attributes.get(name);
    if (known != null || !object.isEmpty() || index >= 0) {
      result.holdsForAll();
    }
    if (known != null && index < 0) {
      result.set(known);
    } else if (known != null) {
      element(known, index, result);
    } else if (object.isEmpty() && index < 0) {
      userData(point, name, result);
    }
  }

  private static void element(Value array, int index, Datum result) {
    if (index < array.type().arrayLength() && result.type().equals(array.type().element())) {
      result.set(
          array.type().holdsInts()
              ? Value.of(array.getInt(index))
              : Value.of(array.getFloat(index)));
    }
  }

  @Override
  public void userData(int point, String name, Datum result) {
    if (!given.userData(name, result) && !siteData(point, name, result)) {
      result.holdsForAll();
    }
  }

  /** Sets the result if the site has such user data, and says whether it has. */
  boolean siteData(int point, String name, Datum result) {
    return false;
  }
}
