/** Turns a schedule into programs on one tile graph. */
@NullMarked
package io.benday.devices.ipusim.lowering;

import org.jspecify.annotations.NullMarked;
