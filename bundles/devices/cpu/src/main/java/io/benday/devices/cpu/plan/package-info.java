/** Lowers a schedule to steps over planned memory, and runs them. */
@NullMarked
package io.benday.devices.cpu.plan;

import org.jspecify.annotations.NullMarked;
