package dev.chiaro.internal.optix.device;

import dev.chiaro.internal.runtime.image.AtlasSource;
import java.util.List;
import java.util.Set;

/**
 * What must be on the device for some launches.
 *
 * @param user the tenant that the images are kept for
 * @param tenants it, and any others
 * @param images handles of {@code source}
 * @param slots how many launches are under way at once, each with so many bytes
 */
public record Claim(
    Tenant user,
    List<Tenant> tenants,
    AtlasSource source,
    Set<Integer> images,
    int slots,
    long pinnedBytes,
    long deviceBytes) {
  /** For a tenant to be there. */
  public static Claim of(Tenant tenant) {
    return new Claim(tenant, List.of(tenant), AtlasSource.EMPTY, Set.of(), 0, 0, 0);
  }
}
