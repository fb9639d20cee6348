/** Dropout, and the other ops that draw random numbers. */
@NullMarked
package io.benday.ops.random;

import org.jspecify.annotations.NullMarked;
