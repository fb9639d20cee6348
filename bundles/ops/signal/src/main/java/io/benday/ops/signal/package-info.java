/** Fourier transforms, windows and filter banks. */
@NullMarked
package io.benday.ops.signal;

import org.jspecify.annotations.NullMarked;
