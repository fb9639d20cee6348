/** Benday as stages of a Spark ML pipeline. Only this package is API. */
@Version("1.0.0")
@NullMarked
package io.benday.spark;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
