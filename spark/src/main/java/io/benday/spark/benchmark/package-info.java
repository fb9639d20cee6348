/** Measures what Spark adds to each row and each step. */
@NullMarked
package io.benday.spark.benchmark;

import org.jspecify.annotations.NullMarked;
