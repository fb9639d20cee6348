/** The tile forms of matrix products and convolutions. */
@NullMarked
package io.benday.devices.ipusim.kernels.linear;

import org.jspecify.annotations.NullMarked;
