/** A Transpose that moves only axes of size 1 becomes a Reshape. */
@NullMarked
package io.benday.patterns.transposetoreshape;

import org.jspecify.annotations.NullMarked;
