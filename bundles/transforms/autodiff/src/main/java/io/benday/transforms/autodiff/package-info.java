/** Reverse-mode automatic differentiation. */
@NullMarked
package io.benday.transforms.autodiff;

import org.jspecify.annotations.NullMarked;
