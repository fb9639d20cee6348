/** The command line as a Spark driver. */
@NullMarked
package io.benday.spark.cli;

import org.jspecify.annotations.NullMarked;
