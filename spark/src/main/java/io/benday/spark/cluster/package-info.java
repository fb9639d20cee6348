/** Runs sessions on executors, and carries tensors between them and the driver. */
@NullMarked
package io.benday.spark.cluster;

import org.jspecify.annotations.NullMarked;
