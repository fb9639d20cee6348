/** {@code benday train}: its flags, batches, loop and checkpoints, which other commands borrow. */
@NullMarked
package io.benday.cli.train;

import org.jspecify.annotations.NullMarked;
