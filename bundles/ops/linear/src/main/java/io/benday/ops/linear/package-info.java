/** Matrix products, and the contractions that reduce to them. */
@NullMarked
package io.benday.ops.linear;

import org.jspecify.annotations.NullMarked;
