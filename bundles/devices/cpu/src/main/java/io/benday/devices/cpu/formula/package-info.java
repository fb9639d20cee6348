/** Element-wise ops as short programs of vector loops. */
@NullMarked
package io.benday.devices.cpu.formula;

import org.jspecify.annotations.NullMarked;
