/** The entry point of the {@code cpu} device. */
@NullMarked
package io.benday.devices.cpu;

import org.jspecify.annotations.NullMarked;
