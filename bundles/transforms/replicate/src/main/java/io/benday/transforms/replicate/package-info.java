/** Copies a training graph for each replica, and joins their gradients. */
@NullMarked
package io.benday.transforms.replicate;

import org.jspecify.annotations.NullMarked;
