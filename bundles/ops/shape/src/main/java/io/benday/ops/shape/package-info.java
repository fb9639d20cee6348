/** Ops that make, move, select and reshape elements. */
@NullMarked
package io.benday.ops.shape;

import org.jspecify.annotations.NullMarked;
