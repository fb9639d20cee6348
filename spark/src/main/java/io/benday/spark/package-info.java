/**
 * Benday as stages of a Spark ML pipeline. Only this package is API.
 *
 * <p>To score a DataFrame, start at {@link BendayModel}. To train on one, give that model and a
 * {@link Training} to a {@link BendayEstimator}. As with Spark's own stages, a setter changes the
 * stage and returns it, and a method such as {@code batchSize()} gives the {@code Param}, for a
 * grid search or {@code getOrDefault}. The driver and the executors need Java 25.
 */
@Version("1.0.0")
@NullMarked
package io.benday.spark;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
