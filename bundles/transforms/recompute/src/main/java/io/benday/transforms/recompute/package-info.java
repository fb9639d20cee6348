/** Computes activations again in the backward pass, so that they need not be kept. */
@NullMarked
package io.benday.transforms.recompute;

import org.jspecify.annotations.NullMarked;
