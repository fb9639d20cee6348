/** Lets ops reuse their inputs' memory, where an order exists that makes it safe. */
@NullMarked
package io.benday.transforms.inplace;

import org.jspecify.annotations.NullMarked;
