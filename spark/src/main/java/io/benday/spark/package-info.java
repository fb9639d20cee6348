/** Benday as stages of a Spark ML pipeline. Only this package is API. */
@NullMarked
package io.benday.spark;

import org.jspecify.annotations.NullMarked;
