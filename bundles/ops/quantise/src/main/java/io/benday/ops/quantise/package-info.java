/** Ops that quantise, dequantise and compute on quantised tensors. */
@NullMarked
package io.benday.ops.quantise;

import org.jspecify.annotations.NullMarked;
