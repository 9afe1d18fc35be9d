/** {@code testrender}, and what it shares with {@code chiaro render}. */
@NullMarked
package dev.chiaro.internal.cli.render;

import org.jspecify.annotations.NullMarked;
