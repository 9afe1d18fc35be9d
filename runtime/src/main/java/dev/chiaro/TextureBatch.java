package dev.chiaro;

/**
 * The look-ups that one or more points make at one place in a shader.
 *
 * <p>It is valid only during the call that is given it. Chiaro implements this interface and may
 * add to it; hosts do not implement it.
 */
public interface TextureBatch {
  /** The function that the shader calls. */
  enum Kind {
    TEXTURE,
    TEXTURE_3D,
    ENVIRONMENT
  }

  Kind kind();

  int count();

  /** The {@code i}th look-up, valid until a method is called for another. */
  TextureLookup lookup(int i);

  /** Says that the {@code i}th look-up has been dealt with. Chiaro's own cache does the others. */
  void answered(int i);
}
