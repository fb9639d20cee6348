/** Removes what no output, update or side effect needs. */
@NullMarked
package io.benday.transforms.prune;

import org.jspecify.annotations.NullMarked;
