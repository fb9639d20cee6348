/** A softmax and its negative log-likelihood become one cross-entropy. */
@NullMarked
package io.benday.patterns.softmaxgraddirect;

import org.jspecify.annotations.NullMarked;
