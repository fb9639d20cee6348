/** Ops that draw random numbers in training: Dropout. */
@NullMarked
package io.benday.ops.random;

import org.jspecify.annotations.NullMarked;
