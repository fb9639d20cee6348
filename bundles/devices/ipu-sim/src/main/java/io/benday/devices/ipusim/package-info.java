/** The {@code ipu-sim} device, which lowers a graph to tiles and simulates them. */
@NullMarked
package io.benday.devices.ipusim;

import org.jspecify.annotations.NullMarked;
