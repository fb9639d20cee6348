/** The vertices and plans of pooling. */
@NullMarked
package io.benday.tile.pooling;

import org.jspecify.annotations.NullMarked;
