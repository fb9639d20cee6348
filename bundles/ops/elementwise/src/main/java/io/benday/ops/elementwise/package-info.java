/** Ops that work element by element: arithmetic, activations, comparisons and casts. */
@NullMarked
package io.benday.ops.elementwise;

import org.jspecify.annotations.NullMarked;
