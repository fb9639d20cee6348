/** Joins neighbouring transfers into one exchange. */
@NullMarked
package io.benday.transforms.mergeexchange;

import org.jspecify.annotations.NullMarked;
