/** The vertices and stages of reductions. */
@NullMarked
package io.benday.tile.reduce;

import org.jspecify.annotations.NullMarked;
