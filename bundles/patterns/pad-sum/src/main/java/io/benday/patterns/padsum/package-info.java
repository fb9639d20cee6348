/** A sum of zero-padded tensors that lie end to end becomes a Concat. */
@NullMarked
package io.benday.patterns.padsum;

import org.jspecify.annotations.NullMarked;
