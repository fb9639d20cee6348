/** Splits marked matrix products into smaller ones. */
@NullMarked
package io.benday.transforms.serialisematmuls;

import org.jspecify.annotations.NullMarked;
