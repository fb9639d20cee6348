/** Joins copies between the same IPUs. */
@NullMarked
package io.benday.transforms.mergecopies;

import org.jspecify.annotations.NullMarked;
