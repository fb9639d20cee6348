/** Programs that time Benday. */
@NullMarked
package io.benday.benchmarks;

import org.jspecify.annotations.NullMarked;
