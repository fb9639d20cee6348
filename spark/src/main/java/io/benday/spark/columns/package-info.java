/** Turns a DataFrame's cells into tensors, and back. */
@NullMarked
package io.benday.spark.columns;

import org.jspecify.annotations.NullMarked;
