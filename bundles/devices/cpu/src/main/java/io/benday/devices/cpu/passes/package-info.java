/** The device's layouts and fusions. */
@NullMarked
package io.benday.devices.cpu.passes;

import org.jspecify.annotations.NullMarked;
