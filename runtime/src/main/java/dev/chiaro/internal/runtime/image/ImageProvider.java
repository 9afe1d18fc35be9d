package dev.chiaro.internal.runtime.image;

/** The image cache, which lies in a later module and is found with a service loader. */
public interface ImageProvider {
  ImageStore newStore(ImageSettings settings);
}
