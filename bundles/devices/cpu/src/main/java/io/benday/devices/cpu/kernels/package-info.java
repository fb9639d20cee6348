/** The device's own kernels. They are services, as any plug-in's kernels are. */
@NullMarked
package io.benday.devices.cpu.kernels;

import org.jspecify.annotations.NullMarked;
