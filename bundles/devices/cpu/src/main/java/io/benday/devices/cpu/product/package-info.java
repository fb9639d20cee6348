/** The blocked matrix product, on which matmul, convolution and attention are built. */
@NullMarked
package io.benday.devices.cpu.product;

import org.jspecify.annotations.NullMarked;
