/** Dealing work out evenly. */
@NullMarked
package io.benday.tile.split;

import org.jspecify.annotations.NullMarked;
