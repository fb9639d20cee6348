/** Runs the graph on one slice of the batch after another. */
@NullMarked
package io.benday.transforms.batchserialise;

import org.jspecify.annotations.NullMarked;
