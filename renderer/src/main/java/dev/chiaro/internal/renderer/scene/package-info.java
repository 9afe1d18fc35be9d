/** What a picture is of, and the XML and OBJ files that say so. */
@NullMarked
package dev.chiaro.internal.renderer.scene;

import org.jspecify.annotations.NullMarked;
