/** What the tests of several modules share. The others get it from this module's test jar. */
package dev.chiaro.internal.testing;
