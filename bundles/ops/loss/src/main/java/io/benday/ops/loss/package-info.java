/** Losses for classification. */
@NullMarked
package io.benday.ops.loss;

import org.jspecify.annotations.NullMarked;
