/** The planner and the vertices behind matrix products and convolutions. */
@NullMarked
package io.benday.tile.linear;

import org.jspecify.annotations.NullMarked;
