/** Lets the blocks that a schedule repeats share their code. */
@NullMarked
package io.benday.devices.ipusim.outline;

import org.jspecify.annotations.NullMarked;
