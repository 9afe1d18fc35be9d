/** What every back end offers its host, and the interpreter that defines what they must compute. */
@NullMarked
package dev.chiaro.internal.ir.exec;

import org.jspecify.annotations.NullMarked;
