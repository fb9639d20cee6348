/** The tile forms of reductions, gathers, scatters, pools, softmax, norms and losses. */
@NullMarked
package io.benday.devices.ipusim.kernels.reduce;

import org.jspecify.annotations.NullMarked;
