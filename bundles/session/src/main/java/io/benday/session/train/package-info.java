/** Turns a model into a graph to train, and trained weights back into a model. */
@NullMarked
package io.benday.session.train;

import org.jspecify.annotations.NullMarked;
