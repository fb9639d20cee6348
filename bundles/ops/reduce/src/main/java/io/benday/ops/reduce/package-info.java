/** Reductions over axes. */
@NullMarked
package io.benday.ops.reduce;

import org.jspecify.annotations.NullMarked;
