/** Turns sums into chains of additions, so that each term is freed early. */
@NullMarked
package io.benday.transforms.decomposesum;

import org.jspecify.annotations.NullMarked;
