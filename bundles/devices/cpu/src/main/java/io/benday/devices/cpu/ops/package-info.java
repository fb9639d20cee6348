/** The ops that the device's layouts and fusions produce. */
@NullMarked
package io.benday.devices.cpu.ops;

import org.jspecify.annotations.NullMarked;
