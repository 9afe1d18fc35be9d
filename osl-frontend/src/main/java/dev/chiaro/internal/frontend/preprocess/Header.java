package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.frontend.diag.SourceFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that was included.
 *
 * @param identity the same for every path that leads to this file
 * @param path where it is on disk, or null for one of Chiaro's standard headers
 */
public record Header(SourceFile source, String identity, @Nullable Path path) {}
