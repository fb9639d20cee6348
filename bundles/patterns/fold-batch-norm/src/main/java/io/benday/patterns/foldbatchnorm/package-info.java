/** Folds batch normalisation into a convolution's constant weights. */
@NullMarked
package io.benday.patterns.foldbatchnorm;

import org.jspecify.annotations.NullMarked;
