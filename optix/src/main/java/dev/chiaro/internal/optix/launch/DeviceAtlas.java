package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.runtime.image.TexelSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;

/** A program's images on the device, which stay between launches. Use it only with the device. */
final class DeviceAtlas {
  private Set<Integer> images = Set.of();
  private long address;

  /** The address of an atlas that holds these images, or 0 if none was ever wanted. */
  long holding(Set<Integer> wanted, Linker linker, Device device) {
    if (!images.containsAll(wanted)) {
      free(device);
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment atlas = ((TexelSource) linker.link(ImageOps.TEXELS)).atlas(wanted, arena);
        address = device.allocate(atlas.byteSize());
        device.upload(address, atlas);
      }
      images = wanted;
    }
    return address;
  }

  void free(Device device) {
    images = Set.of();
    long held = address;
    address = 0;
    if (held != 0) {
      device.free(held);
    }
  }
}
