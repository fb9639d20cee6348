/** Softmax and the normalisations. */
@NullMarked
package io.benday.ops.norm;

import org.jspecify.annotations.NullMarked;
