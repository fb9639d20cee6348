/** Convolution and pooling, on images whose channels are the last axis. */
@NullMarked
package io.benday.devices.cpu.conv;

import org.jspecify.annotations.NullMarked;
