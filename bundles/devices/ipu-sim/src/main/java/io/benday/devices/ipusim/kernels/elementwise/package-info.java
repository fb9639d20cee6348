/** The tile forms of element-wise ops. */
@NullMarked
package io.benday.devices.ipusim.kernels.elementwise;

import org.jspecify.annotations.NullMarked;
