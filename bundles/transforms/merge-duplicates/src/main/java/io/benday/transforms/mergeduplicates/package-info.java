/** Computes common subexpressions once. */
@NullMarked
package io.benday.transforms.mergeduplicates;

import org.jspecify.annotations.NullMarked;
