/**
 * The innermost loops, each in a vector and a scalar form. No other package uses the Vector API.
 */
@NullMarked
package io.benday.devices.cpu.loops;

import org.jspecify.annotations.NullMarked;
