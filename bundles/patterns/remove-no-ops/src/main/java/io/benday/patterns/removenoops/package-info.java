/** Removes nodes whose result is their input. */
@NullMarked
package io.benday.patterns.removenoops;

import org.jspecify.annotations.NullMarked;
