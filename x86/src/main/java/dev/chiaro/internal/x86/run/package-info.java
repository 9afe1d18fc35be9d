/** Runs machine code in this process, through the foreign function API. */
@NullMarked
package dev.chiaro.internal.x86.run;

import org.jspecify.annotations.NullMarked;
