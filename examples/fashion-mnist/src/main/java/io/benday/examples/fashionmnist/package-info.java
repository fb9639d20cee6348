/** Training from scratch: a network made with the builder, a data set in batches, a saved file. */
@NullMarked
package io.benday.examples.fashionmnist;

import org.jspecify.annotations.NullMarked;
