/** Folds padding with zeros into a convolution's own. */
@NullMarked
package io.benday.patterns.foldpad;

import org.jspecify.annotations.NullMarked;
