/** Ops over the spatial axes of images: convolution, pooling and resizing. */
@NullMarked
package io.benday.ops.conv;

import org.jspecify.annotations.NullMarked;
