/** The vertices and plans of gathers and scatters. */
@NullMarked
package io.benday.tile.slicing;

import org.jspecify.annotations.NullMarked;
