/** Scaling floats by -1 becomes Neg. */
@NullMarked
package io.benday.patterns.negativeonescale;

import org.jspecify.annotations.NullMarked;
