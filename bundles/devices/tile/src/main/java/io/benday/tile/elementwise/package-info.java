/** The vertices of element-wise ops, and the analysis that chooses among them. */
@NullMarked
package io.benday.tile.elementwise;

import org.jspecify.annotations.NullMarked;
